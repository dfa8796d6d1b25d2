"""AdaBoost and its decision stumps."""
