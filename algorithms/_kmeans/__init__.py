"""K-means: seeding, Lloyd's algorithm and the exact optimum."""
