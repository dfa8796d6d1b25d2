"""A formula's tree to forms: which letters are names, indices and functions, and what each sum binds."""
