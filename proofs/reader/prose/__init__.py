"""A sentence to its clauses, descriptions and cues, from tables of phrases."""
