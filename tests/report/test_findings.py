"""A user's findings in a terminal and as JSON."""

import json
from dataclasses import replace

import pytest
from rich.cells import cell_len

from proofs.reader.results import ContextEntry, Excerpt, FileResult, Notice, StepResult, Suspect
from proofs.report.excerpts import carets, marked
from proofs.report.findings import as_json, print_findings


@pytest.fixture
def printed(capsys):
    def lines(*results, show=False):
        print_findings(results, show=show)
        return capsys.readouterr().out.replace("<i>notes</i>", "notes").splitlines()

    return lines


def step(line, verdict, file="a.md", cell=None, **rest):
    return StepResult(file, line, cell, "x = y", verdict, **rest)


def test_slips_come_first_with_their_place_marked(printed, checked_notes):
    lines = [line.replace("<img src=x onerror=alert(1)>", "…") for line in printed(checked_notes)]
    assert lines == [
        "notes.md:6: refuted  (u + 1)^2 = u^2 + u + 1",
        "    6 | $$(u + 1)^2 = u^2 + u + 1$$",
        "      |                     ^ notes.md:6:21",
        "    with u = 1:  left = 4, right = 3",
        r"    repair: (u + 1)^2 = u^2 + 2 u + 1 \text{…}",
        "",
        r"notes.md:5: unknown  \sum_i (x_i - u) = \sum_i x_i + n u",
        r"    5 | &= \sum_i x_i + n u % …",
        "      |               ^ notes.md:5:17",
        "    suspect: it holds with another sign",
        "    with n = 1, u = 1, x₁ = 0:  left = -1, right = 1",
        r"    repair: \sum_i (x_i - u) = \sum_i x_i - n u",
        "",
        r"notes.md:3: conditional  \frac{u}{u} = 1",
        "    resting on lines 1, 2; provided that u ≠ 0; if u is a real number",
        "notes.md:4: proved  u + u = 2 u",
        "notes.md:8: skipped",
        "",
        "notes.md:1: premise  y = a u …",
        "    taken on trust: it is neither proved, nor stated by Let, Assume, Suppose or Define",
        "",
        r"notes.md:7: unread  \text{…} \ge 0",
        "    it has words in it",
        "",
        "5 steps: 1 proved, 1 conditional, 1 refuted, 1 unknown, 1 unread; 1 suspect; 1 skipped; "
        "1 premise taken on trust",
    ]


def test_slips_lead_across_files(printed):
    clash = Notice("b.md", 1, None, "contradiction", reason="x > 0 and x < 0")
    first = FileResult("a.md", (step(1, "proved"), step(2, "unread", suspect=Suspect("no shapes fit"))))
    second = FileResult("b.md", (step(3, "refuted", "b.md", cell=2),), (clash,))
    heads = [line.partition("  ")[0] for line in printed(first, second) if ".md:" in line]
    assert heads == ["a.md:2: unread", "b.md:1: contradiction", "b.md:3: cell 2: refuted", "a.md:1: proved"]


def test_what_was_not_read_is_grouped_by_cause_unless_all_is_shown(printed):
    unread = [step(line, "unread", reason=r"\foo is not known") for line in range(1, 24)]
    opaque = [
        step(30, "unknown", notation=("integrals",)),
        step(2, "unknown", "b.ipynb", 4, notation=("integrals",)),
    ]
    result = FileResult("a.md", (*opaque, *unread))
    assert printed(result)[:-1] == [
        r"23 unread steps: \foo is not known",
        f"    a.md:{', '.join(map(str, range(1, 21)))} and 3 more, which --show lists",
        "2 unknown steps: no meaning is known for integrals",
        "    a.md:30",
        "    b.ipynb:2 (cell 4)",
    ]
    assert sum("  x = y" in line for line in printed(result, show=True)) == 25


def test_show_lists_the_context(printed, checked_notes):
    assert "notes.md:2: definition  v := 2 u" in printed(checked_notes, show=True)
    assert "notes.md:2: definition  v := 2 u" not in printed(checked_notes)


def test_the_steps_of_a_file_with_an_error_are_shown(printed):
    results = FileResult("a.md", (step(1, "proved"),), error="no chapter"), FileResult("b.md", error="absent")
    head, last = printed(*results)
    assert head == "a.md:1: proved  x = y"
    assert last.endswith("0 unread; 1 not opened; 1 read only in part")


@pytest.mark.parametrize("before", ["", "\ta\t", "因此 ", "e\u0301 ", "\x1b[2J", "x + " * 200, "因" * 200])
@pytest.mark.parametrize("after", ["", " + y" * 200])
def test_carets_stand_under_the_fault(before, after):
    line = marked(Excerpt(1, f"{before}2ab{after}", len(before) + 1, len(before) + 4))
    assert line.fault == "2ab"
    assert carets(line) == " " * cell_len(line.before) + "^^^"
    assert cell_len("".join(line)) <= 96
    assert not set("".join(line)) & set("\t\x1b")


@pytest.mark.parametrize(("start", "end", "count"), [(2, 2, 1), (900, 950, 1), (0, 3, 2), (1, 900, 64)])
def test_a_fault_that_is_empty_long_or_off_the_line_is_still_marked(start, end, count):
    assert carets(marked(Excerpt(1, "x" * 300, start, end))).count("^") == count


def test_control_characters_do_not_reach_the_terminal(printed):
    text = "\x1b[2J\x9b\u202e\x07[red]"
    slip = step(1, "refuted", text, repair=text, excerpt=Excerpt(1, text, 1, 3))
    unread = step(2, "unread", text, reason=text)
    output = "".join(printed(FileResult(text, (slip, unread, unread))))
    assert "[red]" in output
    assert not set(output) & set("\x1b\x9b\u202e\x07")


def test_json(checked_notes):
    opaque = step(9, "unknown", notation=("integrals",))
    report = json.loads(as_json([replace(checked_notes, steps=(*checked_notes.steps, opaque))]))
    conditional, proved, suspect, refuted, _, opaque = report["results"]
    assert set(proved) == {"file", "line", "column", "text", "verdict", "reading", "trials"}
    assert (conditional["rests_on"], conditional["conditions"]) == ([1, 2], ["u ≠ 0"])
    assert (set(suspect["suspect"]), suspect["column"]) == ({"reason", "repair"}, 4)
    assert (refuted["counterexample"], refuted["left"], refuted["right"]) == ({"u": "1"}, "4", "3")
    assert refuted["repair"].startswith("(u + 1)^2 = u^2 + 2 u + 1")
    assert opaque["notation"] == ["integrals"]
    assert [(entry["role"], entry["column"]) for entry in report["context"]] == [
        ("premise", 3),
        ("definition", 5),
    ]
    assert (report["counts"]["suspect"], report["counts"]["premises"]) == (1, 1)


def test_the_counts_of_a_result_keep_their_keys(checked_notes):
    verdicts = dict.fromkeys(["proved", "conditional", "refuted", "unknown", "unread"], 1)
    assert checked_notes.counts == verdicts | {"skipped": 1, "unread context": 0}


def test_a_result_is_proved_only_if_all_was_read_and_no_display_is_taken_on_trust():
    result = FileResult("a.md", (step(1, "proved"),))
    inline = ContextEntry("a.md", 1, None, 1, "premise", "y = x", is_taken_on_trust=True)
    assert replace(result, context=(inline,)).proved
    assert not replace(result, context=(replace(inline, is_displayed=True),)).proved
    assert not replace(result, error="no chapter").proved
    assert not FileResult("a.md").proved
