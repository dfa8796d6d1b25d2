"""Side conditions, shown from how a term is built."""
