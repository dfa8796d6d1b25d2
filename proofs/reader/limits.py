"""How much the reader takes on, and the two ways in which it declines."""

MAX_TEXT_BYTES = 1_000_000  # a document with everything that it brings in
MAX_NOTEBOOK_BYTES = 50_000_000  # outputs and pictures included
MAX_INPUT_DEPTH = 20
MAX_REQUESTS = 2_000  # files and packages that a document asks for
MAX_PROJECT_FILES = 200  # looked at in search of a chapter's main file
MAX_DIVISION_DEPTH = 40  # sections, lists and environments inside each other
MAX_MACRO_DEPTH = 50
MAX_EXPANSION = 500_000  # tokens that all of a document's macros produce
MAX_FORMULAS = 30_000  # inline and displayed, and comments
MAX_DISPLAY_TOKENS = 30_000
MAX_NESTING = 50
MAX_FORMULA_SIGNS = 2_000
MAX_ROW_SIGNS = 4_000
MAX_BINDERS = 12  # sums, matrix products and derivatives inside each other
MAX_DIGITS = 300
MAX_TERM_SIZE = 20_000  # with every definition written out


class DocumentError(ValueError):
    """A file cannot be read at all."""


class Unread(Exception):
    """A formula or a sentence has no meaning here."""


class Misfit(Unread):
    """The shapes in a formula do not fit. That `is_certain` if the text states them all."""

    is_certain = False


class PastALimit(Unread):
    """A formula is too large to be read."""
