"""Types and shapes for one step: constraints from the text around it, and their solver."""
