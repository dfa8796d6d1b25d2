"""The facts that bear on a goal, polynomials, and what the oracle is asked."""
