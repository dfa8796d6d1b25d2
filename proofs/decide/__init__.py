"""From a statement to a verdict, and the automation behind it."""

from proofs.decide.automation import FULL_EFFORT, SHORT_EFFORT
from proofs.decide.burden import burden
from proofs.decide.certifying import certify
from proofs.decide.decision import ContradictoryHypotheses, Decision, Verdict
from proofs.decide.economy import fewest_of, needed_hypotheses
from proofs.decide.pipeline import attempt, decide, survey
from proofs.decide.relevance import relevant

__all__ = [
    "FULL_EFFORT",
    "SHORT_EFFORT",
    "ContradictoryHypotheses",
    "Decision",
    "Verdict",
    "attempt",
    "burden",
    "certify",
    "decide",
    "fewest_of",
    "needed_hypotheses",
    "relevant",
    "survey",
]
