"""The normal density: its logarithm, its moments, and the parameters that fit a sample best."""
