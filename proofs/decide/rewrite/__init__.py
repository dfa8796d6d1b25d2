"""Rewriting a term to a standard form, with a proof."""
