"""Plots and progress bars that do nothing, for code that draws as it computes; and NumPy 1's names."""

import sys
import time
from collections.abc import Iterator, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import numpy as np

_PACKAGES = "IPython imageio ipywidgets matplotlib mpl_toolkits plotly pylab seaborn tqdm".split()  # noqa: SIM905

_NUMPY_1 = {
    **dict.fromkeys(["Inf", "Infinity", "infty", "PINF"], np.inf),
    **dict.fromkeys(["NaN", "NAN"], np.nan),
    "NINF": -np.inf,
    "mat": np.asmatrix,
    "float_": np.float64,
    "product": np.prod,
    "alltrue": np.all,
}


class Inert:
    """Whatever is asked of it is itself. It holds one item, as in `line, = plot(...)`."""

    def __init__(self, items: Any = None) -> None:
        self._items = items

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _SPECIAL.get(name) or Inert()

    def _itself(self, *arguments: Any, **options: Any) -> "Inert":
        return self

    __call__ = __getitem__ = __setitem__ = __enter__ = __neg__ = _itself
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _itself

    def __exit__(self, *error: object) -> None:
        pass

    def __len__(self) -> int:
        return 1

    def __iter__(self) -> Iterator[Any]:
        return iter([self] if self._items is None else self._items)


def _subplots(nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **_: Any) -> tuple[Inert, Any]:
    axes = np.empty((nrows, ncols), dtype=object)
    axes.fill(Inert())
    return Inert(), axes.squeeze()[()] if squeeze else axes


def _bar(iterable: Any = None, *arguments: Any, **_: Any) -> Inert:
    return Inert(iterable)


_bar.write = Inert()  # type: ignore[attr-defined]
_SPECIAL: dict[str, Any] = {
    "subplots": _subplots,
    "tqdm": _bar,
    "tqdm_notebook": _bar,
    "trange": lambda *limits, **_: Inert(range(*limits)),
}


class _Finder(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_replaced = fullname.partition(".")[0] in _PACKAGES
        return ModuleSpec(fullname, self, is_package=True) if is_replaced else None

    def exec_module(self, module: ModuleType) -> None:
        names = vars(module)
        names |= {"__getattr__": Inert().__getattr__, "__version__": "99"}
        if module.__name__.endswith("pylab"):  # it has numpy's names as well
            for source in np, np.linalg, np.random:
                names |= {name: getattr(source, name) for name in source.__all__ if name not in names}
            for builtin in "abs", "bool", "bytes", "max", "min", "pow", "round":
                names.pop(builtin, None)


def install() -> None:
    sys.meta_path.insert(0, _Finder())
    vars(np).update(_NUMPY_1, float=float, int=int)
    np.__all__ += [*_NUMPY_1]
    time.sleep = lambda seconds: None  # pauses are for animations
