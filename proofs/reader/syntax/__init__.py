"""A formula to a tree with columns."""
