"""An obligation to SMT-LIB text to an answer."""
