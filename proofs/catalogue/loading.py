"""A user's catalogue, from a Python file or module. Loading one runs it."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from inspect import cleandoc
from pathlib import Path
from types import ModuleType
from typing import Any

from proofs.catalogue import registry
from proofs.catalogue.claim import Claim
from proofs.catalogue.course import Catalogue, Documents, Question
from proofs.catalogue.errors import described


def load(location: str | None) -> Catalogue:
    """Our own catalogue for None. A fault in the user's is a ValueError that says where it is."""
    if location is None:
        return registry.catalogue()
    is_a_file = location.endswith(".py") or Path(location).name != location
    if is_a_file and not Path(location).is_file():
        raise FileNotFoundError(f"there is no file {location!r}; --catalogue takes a .py file or a module")
    return _loaded(Path(location).resolve() if is_a_file else location)


@cache
def _loaded(location: Path | str) -> Catalogue:
    try:
        with redirect_stdout(sys.stderr):  # standard output may be JSON
            module = _run(location) if isinstance(location, Path) else _imported(location)
    except (Exception, SystemExit) as error:
        raise ValueError(f"the catalogue {location} could not be loaded: {described(error)}") from error
    claims = _claims(module, location)
    documents = _documents(_table(module, "QUESTIONS"), claims.values())
    title, _, description = cleandoc(module.__doc__ or "A checked solution key").partition("\n\n")
    bindings, figures = _table(module, "BINDINGS"), _table(module, "FIGURES")
    listed = {
        source: [*draw] if isinstance(draw, list | tuple) else [draw] for source, draw in figures.items()
    }
    found = Catalogue(title.rstrip("."), description, claims, documents, bindings, listed, str(location))
    _require_known("BINDINGS", bindings, claims, "claim")
    _require_known("FIGURES", figures, found.questions, "question")
    for source, question in found.questions.items():
        answering = [claim.id for claim in claims.values() if source in claim.sources]
        _require_known(f"the question {source}", question.entries, answering, "claim with that source")
    return found


def _run(path: Path) -> ModuleType:
    """Under a name that hides no other module. As for a script, it can import the files beside it."""
    spec = spec_from_file_location(f"catalogue_in_{path.stem}", path)
    if spec is None or spec.loader is None:
        raise ValueError("it is not a .py file")
    sys.path.append(str(path.parent))
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _imported(name: str) -> ModuleType:
    sys.path.append(str(Path.cwd()))
    return import_module(name)


def _claims(module: ModuleType, location: Path | str) -> dict[str, Claim]:
    claims: dict[str, Claim] = {}
    for value in vars(module).values():
        if isinstance(value, Claim) and claims.setdefault(value.id, value) is not value:
            raise ValueError(f"two claims of {location} have the id {value.id}")
    if not claims:
        raise ValueError(
            f'{location} has no claim: put @claim("topic.name") above the function of each proof'
        )
    return claims


def _table(module: ModuleType, name: str) -> dict[str, Any]:
    table = getattr(module, name, {})
    if not isinstance(table, Mapping) or not all(isinstance(key, str) for key in table):
        raise ValueError(f"{name} must be a dict whose keys are ids, not {table!r}")
    return dict(table)


def _documents(table: Mapping[str, Any], claims: Iterable[Claim]) -> Documents:
    """A dict among the questions is a part, under its heading. An unlisted source gets a bare question."""
    parts: dict[str, dict[str, Question]] = {}
    for key, value in table.items():
        heading, questions = (key, value) if isinstance(value, Mapping) else ("", {key: value})
        for source, question in questions.items():
            if not isinstance(question, Question | str):
                raise ValueError(f"the question {source} must be text or a Question, not {question!r}")
            asked = Question(question) if isinstance(question, str) else question
            parts.setdefault(heading, {})[source] = asked
    listed = {source for part in parts.values() for source in part}
    for source in (source for claim in claims for source in claim.sources if source not in listed):
        parts.setdefault("", {})[source] = Question("")
    return {"": parts}


def _require_known(where: str, names: Iterable[str], known: Iterable[str], kind: str) -> None:
    choices = list(known)
    if strangers := [name for name in names if name not in choices]:
        raise ValueError(
            f"{where} names {strangers[0]!r}, which is no {kind}: {', '.join(choices) or 'none is'}"
        )
