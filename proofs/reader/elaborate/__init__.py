"""Typed forms to statements."""
