"""What `proofs check FILE` exits with, for each kind of result."""

import pytest

from proofs.cli import main
from proofs.cli.check_files import exit_code
from proofs.reader.results import ContextEntry, FileResult, StepResult, Suspect


def result(*verdicts, suspect=None, **rest):
    steps = tuple(StepResult("a.md", 1, None, "x = y", verdict, suspect=suspect) for verdict in verdicts)
    return FileResult("a.md", steps, **rest)


def premise(**flags):
    return (ContextEntry("a.md", 1, None, 1, "premise", "x = y", **flags),)


@pytest.mark.parametrize(
    ("checked", "codes"),
    [
        (result("proved"), [0, 0, 0]),
        (result(), [1, 0, 0]),
        (result("proved", "conditional", "unknown", "unread"), [1, 0, 0]),
        (result("unknown", suspect=Suspect("no shapes fit")), [1, 1, 0]),
        (result("proved", "refuted"), [1, 1, 1]),
        (result("proved", context=premise(is_displayed=True, is_taken_on_trust=True)), [1, 0, 0]),
        (result("proved", context=premise(is_taken_on_trust=True)), [0, 0, 0]),
        (result("proved", context=premise(is_displayed=True)), [0, 0, 0]),
        (result("proved", error="a chapter is missing"), [2, 2, 2]),
    ],
)
def test_the_exit_code_at_each_level(checked, codes):
    assert [exit_code([checked], level) for level in ("unproved", "suspect", "refuted")] == codes
    assert checked.proved == (codes[0] == 0)


def test_a_file_without_steps_does_not_fail_the_others():
    assert exit_code([result(), result("proved")], "unproved") == 0


def test_fail_on_is_only_for_files(capsys):
    assert main(["check", "--fail-on", "suspect"]) == 2
    assert "--fail-on is for your own files" in capsys.readouterr().err
