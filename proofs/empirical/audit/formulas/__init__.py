"""Auditing a function against a formula of the user's notes. `definition.formula_audits` is the way in."""
