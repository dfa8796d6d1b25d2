"""A project's settings: the table `[tool.proofs]` of the nearest `pyproject.toml` that has one."""

import os
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

FailOn = Literal["unproved", "suspect", "refuted"]

_KEYS = ("macros", "exclude", "fail-on")


@dataclass(frozen=True)
class Settings:
    """`exclude` has patterns as in a `.gitignore` that lies in `folder`."""

    folder: Path = Path()
    macros: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()
    fail_on: FailOn | None = None

    def excludes(self, path: Path) -> bool:
        return bool(self.exclude) and self._patterns.match_file(os.path.relpath(path, self.folder))

    @cached_property
    def _patterns(self) -> "GitIgnoreSpec":
        from pathspec import GitIgnoreSpec

        return GitIgnoreSpec.from_lines(pattern.removeprefix("./") for pattern in self.exclude)


def settings_for(path: Path) -> Settings:
    """Those for a file or a folder. Raises ValueError if they are wrong."""
    path = Path(os.path.abspath(path))
    for folder in (path, *path.parents):
        if os.path.isfile(file := folder / "pyproject.toml"):
            try:
                if (table := _table_in(file)) is not None:
                    return _settings(table, folder)
            except ValueError as error:
                raise ValueError(f"{file}: {error}") from None
        if os.path.exists(folder / ".git"):
            break
    return Settings()


def _table_in(file: Path) -> object:
    import tomllib

    text = file.read_text(encoding="utf-8-sig", errors="replace")
    # Another tool's broken settings are no reason to stop.
    tools = tomllib.loads(text).get("tool") if "proofs" in text else None
    return tools.get("proofs") if isinstance(tools, dict) else None


def _settings(table: Any, folder: Path) -> Settings:
    if not isinstance(table, dict):
        raise ValueError("tool.proofs must be a table")
    if unknown := [key for key in table if key not in _KEYS]:
        close = get_close_matches(unknown[0], _KEYS, 1)
        hint = f"did you mean {close[0]}?" if close else f"there are {', '.join(_KEYS)}"
        raise ValueError(f"[tool.proofs] has no setting {unknown[0]!r}; {hint}")
    if (level := table.get("fail-on")) not in (None, *get_args(FailOn)):
        raise ValueError(f"fail-on must be one of {', '.join(get_args(FailOn))}, not {level!r}")
    for name in _strings(table, "macros"):
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise ValueError(f"the macro file {name!r} lies outside the project; name it with --macros")
        if not (folder / name).is_file():
            raise ValueError(f"there is no macro file {name!r}")
    macros = tuple(folder / name for name in _strings(table, "macros"))
    return Settings(folder, macros, _strings(table, "exclude"), level)


def _strings(table: dict[str, Any], key: str) -> tuple[str, ...]:
    value = table.get(key, [])
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise ValueError(f"{key} must be a list of strings, not {value!r}")
    return tuple(items)
