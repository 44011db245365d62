"""From a slider's key press to the next painted frame, in JupyterLab, beside a bare slider."""

import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.timing import print_table

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from browser import FLAGS, jupyterlab

BARE = """import ipywidgets as w, teachkit as tk
slider, word = w.IntSlider(50), w.HTML("50")
slider.observe(lambda change: setattr(word, "value", str(change.new)), "value")
w.VBox([slider, word])"""

# Press a key on a cell's slider. The time runs until the last change to its output is painted.
PRESS = """([cell, slider, key]) => new Promise((done, fail) => {
    const output = document.querySelectorAll(".jp-CodeCell .jp-OutputArea")[cell];
    let resting;
    const watcher = new MutationObserver(changes => {
        const shown = ".widget-html-content, .widget-output";
        if (!changes.some(change => change.target.closest?.(shown) && change.addedNodes.length))
            return;
        requestAnimationFrame(() => setTimeout(() => {
            const painted = performance.now() - start;
            clearTimeout(resting);
            resting = setTimeout(() => (watcher.disconnect(), done(painted)), 150);
        }));
    });
    watcher.observe(output, {childList: true, subtree: true});
    setTimeout(() => fail(new Error("nothing was repainted")), 60000);
    const start = performance.now();
    const handle = output.querySelectorAll(".noUi-handle")[slider];
    handle.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
})"""

CASES = {
    "player, B, C, E": ("tk.player(tk.apriori(tk.datasets.bce(), 0.5), 10)", 0),
    "player, groceries": ("tk.player(tk.apriori(tk.datasets.groceries(), 0.01), 6)", 0),
    "player, FP-growth": ("tk.player(tk.fpgrowth(tk.datasets.han_allelectronics(), 0.2), 5)", 0),
    "support, AllElectronics": ("tk.thresholds(tk.datasets.han_allelectronics(), 0.2)", 0),
    "confidence, AllElectronics": ("tk.thresholds(tk.datasets.han_allelectronics(), 0.2)", 1),
    "support, groceries": ("tk.thresholds(tk.datasets.groceries(), 0.01, min_confidence=0.3)", 0),
    "confidence, groceries": (
        "tk.thresholds(tk.datasets.groceries(), 0.01, min_confidence=0.2)",
        1,
    ),
    "low support, groceries": ("tk.thresholds(tk.datasets.groceries(), min_count=8)", 0),
    "explorer, groceries": ("tk.explore(tk.datasets.groceries(), 0.001, min_confidence=0.5)", 0),
    "constraint": ("tk.constraint({'a': 1, 'b': 2, 'c': 4, 'd': 5, 'e': 8}, limit=8)", 0),
    "2x2 table": ("tk.two_by_two(tk.Rule.from_counts(1, 2, both=9, x=20, y=30, total=90))", 0),
}


@contextmanager
def notebook(*cells: str) -> Iterator:
    """A page of JupyterLab on which these cells have run."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as home:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        with jupyterlab(browser, Path(home)) as lab:
            page = lab.run(*cells)
            page.locator(".jp-CodeCell").nth(len(cells) - 1).locator(
                ".noUi-handle"
            ).first.wait_for()
            yield page
            lab.close()


def take_turns(page, cases: Mapping[str, tuple[str, int]], moves: int = 6) -> dict[str, float]:
    """Median milliseconds for each (cell, number of its slider) on a page that has run them.

    Each slider makes `moves` steps to the right, all to new values, and back.
    """
    times: dict[str, list[float]] = {name: [] for name in cases}
    for key in ["ArrowRight"] * moves + ["ArrowLeft"] * moves:
        for cell, (name, (_, slider)) in enumerate(cases.items()):
            page.locator(".jp-CodeCell .jp-OutputArea").nth(cell).evaluate(
                "e => e.scrollIntoView()"
            )
            page.wait_for_timeout(400)
            times[name].append(page.evaluate(PRESS, [cell, slider, key]))
    return {name: median(each) for name, each in times.items()}


def repaint_times(cases: Mapping[str, tuple[str, int]], moves: int = 6) -> dict[str, float]:
    """The times of a bare slider and of these, in JupyterLab."""
    cases = {"bare slider": (BARE, 0), **cases}
    with notebook(*(cell for cell, _ in cases.values())) as page:
        return take_turns(page, cases, moves)


def print_times(found: Mapping[str, float]) -> None:
    rows = [(name, f"{ms:.0f}", f"{ms / found['bare slider']:.2f}") for name, ms in found.items()]
    print_table(["slider", "ms", "times a bare slider"], rows)


if __name__ == "__main__":
    print_times(repaint_times(CASES))
