"""Reading a user's own Markdown, notebook or LaTeX."""
