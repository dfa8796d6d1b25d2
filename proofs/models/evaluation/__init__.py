"""The value of a term at an instance."""
