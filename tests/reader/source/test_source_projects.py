"""Documents of several files, and the macros that a project keeps elsewhere."""

from pathlib import Path

import pytest

from proofs.reader.source import documents_in, read_document

LAYOUTS = Path(__file__).parent / "layouts"
BOOK = r"\documentclass{book} \def\two{2} \begin{document} \input{ch/one} \def\two{3} \end{document}"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("book", "{(2a)}^2=4{a}^2"),
        ("bookdown.Rmd", "(a-b)(a+b)=a^2-b^2"),
        ("import", "(a+b)^2=a^2+b^2"),
        ("magic.ipynb", "(a+1)^2=a^2+1"),
        ("mkdocs.md", "(a+b)^2=a^2+2ab+b^2=a^2+b^2"),
        ("myst.md", "(a+b)^2=a^2+b^2 (a+b)^3=a^3+b^3 a-b=b-a"),
        ("slides.tex", "(a+1)^2=a^2+2a+1 3a=a+2a"),
        ("unicode.md", "(a+1)²=a²+2a+1 √(a²)=a 2a＝a+a"),
    ],
)
def test_layouts(maths, name, expected):
    (path,) = documents_in([LAYOUTS / name])
    _declaration, displays = maths(read_document(path)).split(" ", 1)
    assert displays == expected


@pytest.mark.parametrize(
    "command",
    [
        r"\input{ch/one}",
        r"\input ch/one ",
        r"\include{ch/one.tex}",
        r"\import{ch/}{one}",
        r"\subimport{ch}{one}",
        r"\subfile{ch/one}",
        r"\InputIfFileExists{ch/one}{}{} \InputIfFileExists{none}{}{}",
        r"\includestandalone[width=2cm]{ch/one}",
    ],
)
def test_a_chapter_is_read_once_through_its_main_file(project, formulas, command):
    project({"main.tex": command, "ch/one.tex": "\n$a$", "macros.tex": r"\def\f{$f$}", "style.sty": "$b$"})
    assert documents_in(["."]) == [Path("main.tex")]
    document = read_document("main.tex")
    assert [formula.place[:2] for formula in formulas(document)] == [(str(Path("ch/one.tex")), 2)]
    assert not document.remarks


def test_a_subfile_has_its_main_preamble_and_does_not_end_the_book(project, maths):
    chapter = r"\documentclass[../main]{subfiles} \begin{document} $\two$ \end{document}"
    main = r"\def\two{2} \begin{document} \subfile{ch/one} $b$ \end{document}"
    project({"main.tex": main, "ch/one.tex": chapter})
    assert (maths(read_document("main.tex")), maths(read_document("ch/one.tex"))) == ("2 b", "2")


def test_a_chapter_alone_has_the_macros_that_hold_where_it_is_brought_in(project, maths):
    project({"main.tex": BOOK, "ch/one.tex": r"$\two$ \input{ch/two}", "ch/two.tex": "$b$"})
    assert maths(read_document("ch/one.tex")) == "2 b"


def test_macros_come_from_packages_classes_and_the_caller(project, maths):
    main = r"\documentclass{own} \usepackage[x]{amsmath, style} \input{/home/me/notes/head} \begin{document}"
    files = {"own.cls": r"\def\a{1}", "style.sty": r"\def\b{2} $0$", "head.tex": r"\def\c{3}"}
    project({"main.tex": main + r"$\a\b\c\d$", "extra.tex": r"\def\d{4}", **files})
    assert maths(read_document("main.tex", macros=["extra.tex"])) == "1234"


@pytest.mark.parametrize(
    "files",
    [
        {"_config.yml": 'sphinx:\n  tex:\n    macros:\n      "n": "n"\n      "f": ["\\\\hat{#1}", 1]\n'},
        {"conf.py": "mathjax3_config = {'tex': {'macros': {\n  # hats\n  'f': [r'\\hat{#1}', 1]}}}"},
        {"myst.yml": "project:\n  math:\n    '\\f': '\\hat{#1}'\n"},
        {"_quarto.yml": "include-in-header: head.tex", "head.tex": r"\newcommand{\f}[1]{\hat{#1}}"},
        {"mkdocs.yml": "extra_javascript:\n  - js/k.js", "docs/js/k.js": r'macros: {"\\f": "\\hat{#1}"}'},
        {"_includes/head.html": r'<script>TeX: {Macros: {f: ["\\hat{#1}", 1]}}</script>'},
        {"index.Rmd": "# Book", "preamble.tex": r"\newcommand{\f}[1]{\hat{#1}}"},
    ],
)
def test_a_page_has_the_macros_of_its_site(project, maths, files):
    project({"docs/page.md": r"$\f{x}$", **files})
    assert maths(read_document("docs/page.md")) == r"\hat{x}"


@pytest.mark.parametrize(
    "line", ["{{< include _part.md >}}", "```{include} _part.md\n```", "```{r child='_part.md'}\n```"]
)
def test_markdown_brings_in_other_pages(project, maths, line):
    project({"main.qmd": f"$a$\n\n{line}\n\n$c$", "_part.md": "$b$"})
    assert [maths(read_document(path)) for path in documents_in(["."])] == ["a b c"]


@pytest.mark.parametrize(
    ("name", "text", "is_error"),
    [
        ("main.tex", r"\begin{document} \include{appendix}", True),
        ("main.tex", r"\input{large}", True),
        ("main.tex", r"\input{appendix} \begin{document}", False),
        ("main.tex", r"\begin{document} \input{macros}", False),
        ("main.tex", r"\usepackage{../style/own}", False),
        ("main.qmd", "{{< include _appendix.qmd >}}", True),
        ("main.qmd", "{{< include macros.tex >}}", False),
    ],
)
def test_only_a_missing_chapter_is_an_error(project, name, text, is_error):
    project({name: text, "large.tex": " " * 1_000_001})
    assert [remark.is_error for remark in read_document(name).remarks] == [is_error]


def test_files_that_bring_each_other_in_are_both_documents(project):
    project({"a.tex": r"\input{b}", "b.tex": r"\input{a}", ".hidden/c.md": "", "_site/d.md": ""})
    assert documents_in([".", "a.tex"]) == [Path("a.tex"), Path("b.tex")]
