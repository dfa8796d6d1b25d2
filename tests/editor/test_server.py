"""`proofs lsp`, as an editor drives it."""

import pytest
import pytest_asyncio
from lsprotocol import types

from tests.editor.client import editor_in

pytestmark = pytest.mark.asyncio(loop_scope="module")

ERROR, WARNING = types.DiagnosticSeverity.Error, types.DiagnosticSeverity.Warning
REAL = "Let $x \\in \\mathbb{R}$.\n"
SLIP = "$$(x + 1)^2 = x^2 - 2 x + 1$$"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def editor(tmp_path_factory):
    async with editor_in(tmp_path_factory.mktemp("project")) as editor:
        yield editor


def places(diagnostics):
    return [
        (d.severity, d.range.start.line, d.range.start.character, d.range.end.character) for d in diagnostics
    ]


def many_steps(shift=0):
    return REAL + "".join(f"\n$$x + {k + shift} = {k + shift} + x$$\n" for k in range(1, 15))


async def test_a_refuted_step_is_an_error_and_a_suspect_a_warning_at_their_columns(editor):
    text = f"{REAL}😀 {SLIP}\n\n$$(a - b)^2 = a^2 + 2 a b + b^2$$\n".replace("\n", "\r\n")
    found = await editor.settled("columns.md", text)
    assert places(found) == [(ERROR, 1, 21, 22), (WARNING, 3, 18, 19)]
    assert "left = " in found[0].message and "a sign is changed" in found[1].message


async def test_a_hover_has_the_reading_the_types_and_the_counterexample(editor):
    editor.type("hover.md", "Words.\n\n$$(a - b)^2 = a^2 + 2 a b + b^2$$\n")
    shown = await editor.hover("hover.md", 2, 4)
    for part in ("**unknown, suspect**", "read as (a − b)² = ", "a and b are real numbers", "left = "):
        assert part in shown
    assert await editor.hover("hover.md", 0, 1) is None


async def test_a_repair_keeps_the_layout_and_clears_the_error(editor):
    rows = r"""\begin{align}
    (x + 1)^2 &= (x + 1)(x + 1) \label{x} \\
      &= x^2 % square
      - 2x + 1
    \end{align}"""
    (error,) = await editor.settled("repair.tex", REAL + rows)
    repaired = next(iter((await editor.fixes("repair.tex", error.range)).values()))
    assert repaired == REAL + rows.replace("- 2x", "+ 2x")
    assert await editor.settled("repair.tex", repaired) == []


@pytest.mark.parametrize(
    ("name", "text", "title", "verdict"),
    [
        ("let.md", "We get\n$$a + a = 2 a$$\n", r"Let $a \in \mathbb{R}$.", "proved"),
        ("let.tex", "We get\n\\[ a + a = 2 a \\]\n", r"Let $a \in \mathbb{R}$.", "proved"),
        ("midline.tex", "\nThen $a + a = 2 a$.\n", r"Let $a \in \mathbb{R}$.", "proved"),
        ("assume.md", REAL + "So $$\\sqrt{x^2} = x$$\n", "Assume", "proved"),
        ("given.md", REAL + "> $$x^2 - 3 x = 4$$\n", "as given", "premise"),
        ("skip.md", REAL + SLIP, "Skip", "skipped"),
    ],
)
async def test_a_comment_settles_a_step(editor, name, text, title, verdict):
    editor.type(name, text)
    fixes = await editor.fixes(name, types.Range(types.Position(1, 0), types.Position(1, 0)))
    (fixed,) = (after for offered, after in fixes.items() if title in offered)
    assert await editor.settled(name, fixed) == []
    assert f"1 {verdict}" in editor.client.log_messages[-1].message


@pytest.mark.parametrize(
    ("above", "step", "expected"),
    [
        ("", "x + 7 = 7 - x", [(ERROR, 14, 12, 13)]),
        ("\n", "x + 7 = 7 - x", [(ERROR, 15, 12, 13)]),
        ("", "x + 7 = 7 + z", []),  # what was said of z is not among the old step's facts
    ],
)
async def test_an_edit_is_answered_first_and_then_confirmed(editor, above, step, expected):
    text = many_steps().replace(".", r" and $z \in \mathbb{R}$. Assume $z = x$.", 1)
    assert await editor.settled("long.md", text) == []
    editor.type("long.md", above + text.replace("x + 7 = 7 + x", step))
    first = await editor.published()
    assert (first.version, places(first.diagnostics)) == (editor.version, expected)
    assert await editor.settled("long.md") == list(first.diagnostics)


async def test_an_edit_of_the_context_reaches_the_steps_below(editor):
    assert await editor.settled("context.md", "Let $x > 0$.\n$$|x| = x$$") == []
    assert len(await editor.settled("context.md", "Let $x < 0$.\n$$|x| = x$$")) == 1


async def test_only_the_latest_of_many_edits_is_answered(editor):
    heard = len(editor.client.log_messages)
    for shift in range(20, 200, 20):
        editor.type("quick.md", many_steps(shift))
    assert len(await editor.settled("quick.md", REAL + SLIP)) == 1
    assert sum("quick.md" in log.message for log in editor.client.log_messages[heard:]) == 1


async def test_settings_and_macros_are_read_again_when_they_change(editor):
    (editor.folder / "book").mkdir()
    (editor.folder / "book" / "pyproject.toml").write_text('[tool.proofs]\nmacros = ["own.sty"]')
    (macros := editor.folder / "book" / "own.sty").write_text(r"\def\two{2}")
    assert await editor.settled("book/page.md", REAL + r"$$x + x = \two x$$") == []
    macros.write_text(r"\def\two{3}")
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([]))
    assert len(await editor.settled("book/page.md")) == 1


async def test_a_missing_chapter_is_told_and_closing_clears_all(editor):
    (told,) = await editor.settled("main.tex", "Text.\n\\input{absent}\n")
    assert "absent" in told.message and told.range.start.line == 1
    closed = types.TextDocumentIdentifier(editor.uri("main.tex"))
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(closed))
    assert await editor.hover("main.tex", 0, 0) is None
    assert not editor.client.diagnostics[editor.uri("main.tex")]


async def test_the_cells_of_a_notebook_share_their_context(editor):
    items = [types.TextDocumentItem(f"cell:{k}", "markdown", 1, text) for k, text in enumerate([REAL, SLIP])]
    cells = [types.NotebookCell(types.NotebookCellKind.Markup, item.uri) for item in items]
    book = types.NotebookDocument(editor.uri("lab.ipynb"), "jupyter-notebook", 1, cells)
    editor.client.notebook_document_did_open(types.DidOpenNotebookDocumentParams(book, items))
    await editor.settled("lab.ipynb")
    assert [places(editor.client.diagnostics[item.uri]) for item in items] == [[], [(ERROR, 0, 18, 19)]]
