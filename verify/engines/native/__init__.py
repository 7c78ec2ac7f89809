"""The typed tree as machine code, for large enumerations."""
