"""Each format to one document tree."""
