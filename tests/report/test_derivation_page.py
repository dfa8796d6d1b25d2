"""A user's steps as a page, and results in Jupyter."""

import re

import sympy

from proofs import Eq, theorem, verify


def test_slips_lead_and_then_each_finding_has_its_verdict_and_evidence(notes_page):
    slips = ["unknown", "suspect", "refuted"]
    in_order = ["premise", "definition", "conditional", "proved", *slips, "unread", "skipped"]
    assert re.findall(r'class="verdict (\w+)"', notes_page) == [*slips, *in_order]
    assert re.search(r"with n = 1, .*left = ", notes_page)
    assert r"\sum_i x_i <mark>+</mark> n u" in notes_page


def test_suspects_repairs_and_what_a_step_rests_on_are_shown(notes_page, checked_notes):
    for markup in (notes_page, checked_notes._repr_html_()):
        for text in ("another sign", r"\sum_i x_i - n u", "u^2 + 2 u + 1", "resting on lines 1, 2"):
            assert text in markup
        assert "provided that u ≠ 0" in markup
        assert "taken on trust" in markup


def test_the_users_text_stays_text(notes_page, checked_notes):
    for markup in (notes_page, checked_notes._repr_html_()):
        assert not re.search("<img|<i>", markup)
        assert "&lt;img src" in markup
        assert "&lt;i&gt;notes" in markup


def test_results_render_in_jupyter(results):
    @theorem
    def doubling(p):
        x = p.real("x")
        return Eq(x + x, 2 * x)

    x = sympy.Symbol("x", real=True)
    assert re.search(r"refuted.*<msup>.*with x = ", verify(x**2 >= x)._repr_html_())
    assert re.search("doubling.*Then.*<math", doubling._repr_html_())
    assert all(f"<b>{result.verdict}: " in result._repr_html_() for result in results)
