"""The perceptron and Novikoff's bound."""
