"""A program written against commit 36cd814 keeps working. `released.json` lists what that exported."""

import inspect
import json
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import strategies as st

from proofs import check_runs
from proofs.cli import main

RELEASED = json.loads((Path(__file__).parent / "released.json").read_text())
FLAGS = {
    "check": "--html --inline --jobs --json --macros --replay --show --trials -j",
    "list": "--json",
    "show": "",
    "audit": "--harsh --json --seed --timeout",
    "report": "--faces --output -o",
    "cluster": "--decimal --delimiter --header --image-shape --iterations --json --no-header --output --runs "
    "--seed -k -o",
}
STEP = {"file", "line", "text", "verdict", "trials"}
EXAMPLE = {"reading", "counterexample", "left", "right"}


@pytest.mark.parametrize("name", RELEASED)
def test_a_name_keeps_its_parameters_and_members(name):
    module, _, attribute = name.rpartition(".")
    value, released = getattr(import_module(module), attribute), RELEASED[name]
    assert [member for member in released.get("members", ()) if not hasattr(value, member)] == []
    if "parameters" in released:
        now = inspect.signature(value).parameters.values()
        by_place = [p.name for p in now if p.kind is not p.KEYWORD_ONLY]
        by_name = {p.name for p in now if p.kind is p.KEYWORD_ONLY}
        kept = [parameter for parameter in released["parameters"] if parameter not in by_name]
        assert by_place[: len(kept)] == kept
        assert all(p.default is not p.empty for p in now if p.name not in released["parameters"])


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert set(FLAGS[command].split()) <= set(capsys.readouterr().out.replace(",", " ").split())


def test_the_json_of_a_check_keeps_its_keys(tmp_path, capsys):
    (path := tmp_path / "notes.md").write_text(
        r"Let $x \in \mathbb{R}$. $$x / x = 1$$ $$x^2 = x$$ $$2 y = y$$ $$x = (x$$ <!-- skip --> $$x = 1$$ "
        "Assume $x > 0$. $$|x| = x$$ Assume $x > 1$ or $x < 3$."
    )
    assert main(["check", "--json", "--show", "-j", "1", str(path), "absent.md"]) == 2
    report = json.loads(capsys.readouterr().out)
    expected = [
        ("conditional", {"reading", "conditions"}),
        ("refuted", EXAMPLE),
        ("unknown", {*EXAMPLE, "reason", "guesses", "advice"}),
        ("unread", {"reason"}),
        ("proved", {"reading", "assumptions"}),
    ]
    for step, (verdict, keys) in zip(report["results"], expected, strict=True):
        assert (step["verdict"], STEP | keys <= step.keys()) == (verdict, True), step
    assert [notice["kind"] for notice in report["notices"]] == ["unread context", "skipped"]
    assert {"file", "line", "cell", "kind", "text", "reason"} <= report["notices"][0].keys()
    assert {"file", "error"} <= report["errors"][0].keys()
    verdicts = {verdict for verdict, _ in expected}
    assert {*verdicts, "skipped", "unread context"} <= report["counts"].keys()


def test_occams_bound_takes_its_four_numbers_without_a_sample():
    def observe(m):
        yield {"|H|": 10, "m": m, "epsilon": 0.1, "delta": 0.05}

    check_runs("learning.occam", st.integers(53, 500), observe, trials=5)
    with pytest.raises(AssertionError):
        check_runs("learning.occam", st.integers(1, 20), observe, trials=5)
