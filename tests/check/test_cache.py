"""The cache gives what a check without it gives, and spares the work that an edit does not affect."""

import os
import zlib
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from proofs.check import recalling
from proofs.check.cache import Cache, edition_of, user_cache
from proofs.check.documents import check_file, check_text
from proofs.check.files import Request, check_files, check_request
from proofs.check.fingerprints import HORIZON
from proofs.check.judging import Judge
from proofs.check.ledger import Ledger
from proofs.reader.elaborate import problems
from proofs.reader.results import FileResult
from proofs.reader.scope.outline import Outline
from proofs.reader.scope.walking import outline_of
from proofs.reader.source import parse_document

# Each line is, or changes, something that a later step depends on.
LINES = [
    r"Let $x \in \mathbb{R}$.",
    "Let $x > 0$.",
    "Assume $x < 0$.",
    "<!-- forget -->",
    "<!-- skip -->",
    "## Another section",
    "",
    "Here $x$ is quite peculiar, as the reader may recall.",
    "Define $y = 2 x$.",
    "$$y = 3 x$$",
    "$$y + x = 3 x$$",
    "Then $$|x| = x$$",
    "So $$y^2 = 4 x^2 = 2 x \\cdot 2 x$$",
    "$$(a - b)^2 = a^2 + 2 a b + b^2$$",
    r"Let $a, b \in \mathbb{R}$.",
    "$$a + b = 1$$",
    "Hence $$2 a + 2 b = 2$$",
]


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """Checks a text, and notes in `cached.judged` the claims that it had to judge."""
    usual = recalling.judge_chain

    def judge_chain(judge, chain):
        check.judged += [claim.text for claim in chain]
        return usual(judge, chain)

    def check(text, name="text.md", **options):
        check.judged = []
        request = Request(Path(name), cache=Cache(tmp_path / "cache", "one"), text=text, **options)
        return check_request(request, lambda _: None)

    monkeypatch.setattr(recalling, "judge_chain", judge_chain)
    return check


LINE = st.sampled_from(LINES)
EDIT = st.tuples(st.integers(0, 8), st.integers(0, 1), st.lists(LINE, max_size=1))


@settings(
    max_examples=settings().max_examples // 2, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(lines=st.lists(LINE, min_size=4, max_size=7), edits=st.lists(EDIT, min_size=2, max_size=2))
def test_results_are_those_without_a_cache_after_any_edits(cached, lines, edits):
    cached("\n".join(lines))
    for at, removed, added in edits:
        lines[at : at + removed] = added
        assert cached("\n".join(lines)) == check_text("\n".join(lines))


NOTES = """Let $x > 0$.
$$|x| = x$$
We know that
$$a + b = 1$$
Hence
$$2 a + 2 b = 2$$
Here $u$ is quite peculiar, as it is a small quantity that we may neglect.
$$(u - v)^2 = u^2 + 2 u v + v^2$$
"""


def test_steps_that_only_move_are_not_judged_again(cached):
    before = cached(NOTES)
    after = cached("\n\n\n" + NOTES, "renamed.md")
    assert cached.judged == [] and after == check_text("\n\n\n" + NOTES, "renamed.md")
    assert [step.rests_on for step in (before.steps[1], after.steps[1])] == [(4,), (7,)]


def test_an_edit_costs_only_what_it_affects(cached):
    text = "".join(f"# {c}\nLet ${c} > 0$.\n$$2 {c} < {c}$$\n" for c in "abcxyz")
    cached(text)
    result = cached(text.replace("2 c < c", "2 c > c"))
    assert cached.judged == ["2 c > c"] and result.counts["proved"] == 1
    assert cached("\n" + text).counts["proved"] == 0 and cached.judged == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x > 0", "x < 0"),
        ("a + b = 1", "a + b = 3"),
        ("$$a + b = 1$$", "<!-- skip -->$$a + b = 1$$"),
        ("Hence", r"<!-- Let $a, b \in \mathbb{R}$. --> Hence"),
        ("$$(u - v)^2", "  $$(u - v)^2"),
        ("v^2$$\n", "v^2$$\nAlso $u^T v$ is a product.\n"),
    ],
)
def test_a_change_around_a_step_reaches_it(cached, old, new):
    before, after = cached(NOTES), cached(NOTES.replace(old, new))
    assert after == check_text(NOTES.replace(old, new)) and after.steps != before.steps


def test_options_and_other_files_count(cached, tmp_path):
    text, name = (
        r"Let $x > 0$ and $y > 0$. \input{own} $$x + x = \two x$$ Note $1 > 2$.",
        tmp_path / "main.tex",
    )
    results = [cached(text, name)]
    for body in "23":
        (tmp_path / "own.tex").write_text(rf"\def\two{{{body}}}")
        results.append(cached(text, name))
    assert [result.steps[0].verdict for result in results] == ["unknown", "proved", "refuted"]
    for option in ("inline", "show"):
        assert cached(text, name, **{option: True}) == check_text(text, str(name), **{option: True})
        assert cached.judged


def test_a_step_that_met_trouble_is_tried_again(cached, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Judge, "judge", lambda *_: bytearray(1 << 62))
        assert "MemoryError" in cached(NOTES).steps[0].reason
    assert cached(NOTES) == check_text(NOTES)


def test_the_key_knows_all_that_a_judge_can_see():
    """If this fails, `recalling` must take the new state into its keys or its questions."""
    judge = Judge(outline_of(parse_document("", "a.md")), show=False)
    assert vars(judge).keys() == {"outline", "show", "ledger", "options"}
    assert {part.name for part in fields(Ledger)} == {
        "outcomes",
        "layouts",
        "explained",
        "claims",
        "theorems",
    }
    methods = {name for name, value in vars(Outline).items() if callable(value) and name[0] != "_"}
    assert methods - {part.name for part in fields(Outline)} == {"witness", "evidence_near"}
    assert problems._FRESH < HORIZON


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-3], lambda _: b"", lambda _: zlib.compress(b'["a", [[1]], 2]')]
)
def test_a_damaged_entry_is_a_miss(tmp_path, damage):
    cache = Cache(tmp_path, "one")
    cache.put("key", FileResult("a.md"))
    assert cache.get("key", FileResult) == FileResult("a.md")
    (entry,) = tmp_path.glob("*/*")
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.get("key", FileResult) is None


def test_a_cache_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file" / "below", "one")
    cache.put("key", FileResult("a.md"))
    assert cache.get("key", FileResult) is None


def test_its_size_is_bounded_and_what_is_used_stays(tmp_path):
    cache = Cache(tmp_path, "one", max_bytes=64 * 2 * 4096)
    cache.put("used", "kept")
    for number in range(400):
        for entry in cache._path(str(number)).parent.glob("*"):
            os.utime(entry, (0, 0))
        assert cache.get("used", str) == "kept"
        cache.put(str(number), "x")
    assert len([*tmp_path.glob("*/*")]) <= 128


def test_a_change_of_our_code_is_a_new_edition(tmp_path):
    (source := tmp_path / "rule.py").write_text("limit = 1")
    old, times = edition_of(tmp_path), source.stat()
    source.write_text("limit = 2")
    os.utime(source, ns=(times.st_atime_ns, times.st_mtime_ns))
    Cache(tmp_path, old).put("key", "value")
    assert Cache(tmp_path, edition_of(tmp_path)).get("key", str) is None


def test_it_is_never_read_from_the_checked_repository(tmp_path, monkeypatch):
    (tmp_path / "notes" / ".git").mkdir(parents=True)
    document = tmp_path / "notes" / "week" / "one.md"
    for folder, is_used in [
        (tmp_path / "cache", True),
        (tmp_path / "notes" / ".cache", False),
        (".cache", False),
    ]:
        monkeypatch.setenv("PROOFS_CACHE_DIR", str(folder))
        assert (user_cache(document) is not None) == is_used


def test_python_uses_it_only_on_request(tmp_path, cache_folder):
    (path := tmp_path / "a.md").write_text("$$1 + 1 = 2$$")
    assert check_files([path]) == [check_file(path)] and not cache_folder.exists()
    assert check_files([path], cache=True) == [check_file(path)] and cache_folder.exists()
