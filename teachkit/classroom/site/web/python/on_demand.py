"""Downloads a package when it is first imported. start.mjs runs this in the browser.

The kernel looks for imports only in a cell's own text, so it misses those inside teachkit.
"""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder


class DownloadError(ImportError):
    """A notebook shows the message, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class OnDemand:
    """The last place that Python looks for a module."""

    def __init__(self, install: Callable[[str], str]) -> None:
        self.install = install
        sys.meta_path.append(self)
        sys.path.remove("")  # the learner's folder is slow to search; IPython adds it once started

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None:  # a part of a package that is here already
            return None
        if problem := self.install(name):
            raise DownloadError(problem, name=name)
        PathFinder.invalidate_caches()
        return PathFinder.find_spec(name)
