"""Marking a class's derivations against a problem."""

from proofs.grade.classes import grade
from proofs.grade.marks import ClassMarks, Fault, GoalMark, Mark

__all__ = ["ClassMarks", "Fault", "GoalMark", "Mark", "grade"]
