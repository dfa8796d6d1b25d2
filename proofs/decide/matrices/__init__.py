"""Matrix algebra for all sizes. Sums are read as words, and each rewrite of a word is proved by entries."""
