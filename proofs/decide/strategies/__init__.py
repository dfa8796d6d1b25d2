"""The ways to close a goal, or to trade it for others."""
