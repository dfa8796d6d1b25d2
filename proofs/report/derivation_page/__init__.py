"""A user's documents as one page, with each finding marked where it stands."""

from proofs.report.derivation_page.page import derivation_page

__all__ = ["derivation_page"]
