"""Results on disk, a file for each. It needs no lock, and whatever goes wrong with it is only a miss."""

import os
import sys
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Protocol, TypeVar

from platformdirs import user_cache_path

from proofs.check import plain
from proofs.check.atomic import replacing

Value = TypeVar("Value")

MAX_BYTES = 128 << 20
_SHARDS = 64  # each keeps to its share, so a write looks at few files
_BLOCK = 4096  # the least that a file takes on disk
_LIBRARIES = ("latex2mathml", "mpmath", "numpy", "pylatexenc", "python-flint", "scipy", "sympy", "z3-solver")


class Store(Protocol):
    def get(self, key: str, kind: type[Value]) -> Value | None: ...

    def put(self, key: str, value: object) -> None: ...


@dataclass(frozen=True)
class Cache:
    """Entries of another `edition` are never found, and age out."""

    folder: Path
    edition: str
    max_bytes: int = MAX_BYTES

    def get(self, key: str, kind: type[Value]) -> Value | None:
        path = self._path(key)
        try:
            # The checksum of zlib catches a file that a crash has cut short.
            value = plain.loads(kind, zlib.decompress(path.read_bytes()))
        except (OSError, ValueError, zlib.error):
            return None
        with suppress(OSError):
            os.utime(path)
        return value

    def put(self, key: str, value: object) -> None:
        path = self._path(key)
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
            with replacing(path) as draft:
                draft.write_bytes(zlib.compress(plain.dumps(value).encode()))
            self._trim(path.parent)

    def _path(self, key: str) -> Path:
        name = sha256(f"{self.edition} {key}".encode()).hexdigest()
        return self.folder / f"{int(name[:4], 16) % _SHARDS:02}" / name

    def _trim(self, shard: Path) -> None:
        """Keep what was used last."""
        files = []
        for entry in list(os.scandir(shard)):
            with suppress(OSError):  # another run may have removed it
                files.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
        room = self.max_bytes // _SHARDS
        for _, size, path in sorted(files, reverse=True):
            room -= -(-size // _BLOCK) * _BLOCK
            if room < 0:
                Path(path).unlink(missing_ok=True)


def user_cache(document: Path) -> Cache | None:
    """None if the folder lies in the document's repository, where a commit could forge verdicts."""
    top = os.environ.get("PROOFS_CACHE_DIR") or user_cache_path("ml-proofs", appauthor=False)
    folder = Path(top, "results")
    if not folder.is_absolute():
        return None
    around = set(Path(os.path.realpath(document)).parents) | set(Path(os.path.abspath(document)).parents)
    # A home folder is often a repository of its owner's own settings.
    around -= {Path.home().resolve(), *Path.home().resolve().parents}
    holders = {*folder.parents, *folder.resolve().parents}
    if any(os.path.exists(shared / ".git") for shared in around & holders):
        return None
    return Cache(folder, edition())


@cache
def edition() -> str:
    """Of all the code that makes a result. A checkout's code changes while its version stays."""
    return edition_of(Path(__file__).parent.parent)


def edition_of(package: Path) -> str:
    digest = sha256(" ".join([sys.version, sys.platform, *map(version, ("ml-proofs", *_LIBRARIES))]).encode())
    for folder, inner, names in os.walk(package):
        inner[:] = sorted({*inner} - {"__pycache__"})
        for name in sorted(name for name in names if name.endswith(".py")):
            with open(os.path.join(folder, name), "rb") as source:
                digest.update(name.encode() + b"\0" + source.read() + b"\0")
    return digest.hexdigest()
