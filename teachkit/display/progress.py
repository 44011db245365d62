"""One line that shows long work is going on. Quick work shows nothing, and no work leaves any."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from threading import Event, Thread
from time import monotonic

PATIENCE = 2.0  # seconds before anything is shown
PULSE = 0.5  # seconds between updates
WATCHED = ContextVar("watched", default=False)  # whether a thread is drawing a line already


class Status:
    """The work sets `text` as it goes. Where no thread can draw the line, setting it draws."""

    def __init__(self, text: str) -> None:
        self.words, self.watched = text, True
        self.start = monotonic()
        self.due = self.start + PATIENCE
        self.show: Callable[[str], None] | None = None

    @property
    def text(self) -> str:
        return self.words

    @text.setter
    def text(self, text: str) -> None:
        self.words = text
        if not self.watched and monotonic() >= self.due:
            self.draw()

    def draw(self) -> None:
        self.due = monotonic() + PULSE
        self.show = self.show or open_line()
        self.show(f"{self.words} ... {monotonic() - self.start:.0f} s")

    def watch(self, done: Event) -> None:
        """Keep the line moving, even through one long call to NumPy."""
        while not done.wait(self.due - monotonic()):
            self.draw()


@contextmanager
def progress(text: str, watch: bool = True) -> Iterator[Status]:
    """Show the status and the time taken, for as long as the `with` block runs.

    Work inside other work shows nothing of its own, and so starts no thread. Nor does small
    work, with `watch` off: starting one would be a tenth of its time.
    """
    status, done = Status(text), Event()
    if WATCHED.get():
        yield status
        return
    # The context tells Jupyter which cell the line belongs to.
    watcher = Thread(target=copy_context().run, args=(status.watch, done), daemon=True)
    try:
        status.watched = watch
        try:
            if watch:
                watcher.start()
        except RuntimeError:  # Python in a browser has no threads
            status.watched = False
        WATCHED.set(status.watched)
        yield status
    finally:
        WATCHED.set(False)
        done.set()
        if watcher.is_alive():
            watcher.join()
        if status.show:
            status.show("")


def open_line() -> Callable[[str], None]:
    """In a notebook, an output that starts and ends empty, so that none of its text is saved."""
    ipython = sys.modules.get("IPython")
    if not (ipython and hasattr(ipython.get_ipython(), "kernel")):
        return terminal_line
    from IPython.display import display

    line = display({}, raw=True, display_id=True)
    return lambda text: line.update({"text/plain": text} if text else {}, raw=True)


def terminal_line(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:79}\r", end="", file=sys.stderr, flush=True)
