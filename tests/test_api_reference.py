import proofs
from tests.api_reference import BARE, PAGE, reference


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: python -m tests.api_reference"


def test_the_table_has_only_exported_names():
    assert BARE.keys() <= set(proofs.__all__)
