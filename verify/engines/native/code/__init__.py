"""Writing the machine code of expressions, lists and loops."""
