"""The walk through a document: each relation's role, and what is in force where it stands."""
