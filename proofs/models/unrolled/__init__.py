"""A statement at fixed sizes as a graph of arithmetic, which floats and z3 can work on."""
