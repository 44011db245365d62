"""The site beside a bare JupyterLite notebook with one slider: a first visit, and sliders.

Both use the npm package of Pyodide and the same wheels, from a host on this computer.
"""

import gzip
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from benchmarks.repaint import CASES, print_times, take_turns
from benchmarks.timing import print_table
from teachkit.classroom.site import build_site

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from browser import FLAGS, command
from web_host import hosting, npm_pyodide

LESSON, VISITS = "03_apriori_step_by_step.ipynb", 3
BARE = """import ipywidgets as w
slider, word = w.IntSlider(50), w.HTML("50")
slider.observe(lambda change: setattr(word, "value", str(change.new)), "value")
w.VBox([slider, word])"""
SLIDERS = {"bare slider": (BARE, 0), **CASES}
READY = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
RUN_TO_SLIDER = """async () => {
    const { content, sessionContext } = jupyterapp.shell.currentWidget;
    for (const cell of content.widgets.filter(({ model }) => model.type == "code")) {
        await cell.constructor.execute(cell, sessionContext);
        if (/tk.player|IntSlider/.test(cell.model.sharedModel.source)) return;
    }
}"""


def write_notebook(path: Path, *cells: str) -> None:
    about = {"kernelspec": {"name": "python", "display_name": "Python", "language": "python"}}
    code = list(map(nbformat.v4.new_code_cell, cells))
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=about), path)


def build_bare(folder: Path, python: Path) -> None:
    """JupyterLite as it comes, with the site's wheels where it would fetch them from outside."""
    sources = folder.with_name("sources")
    runtime = shutil.copytree(python, sources / "static/pyodide")
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())
    for name, entry in json.loads((runtime / "packages.json").read_bytes())["carried"].items():
        needs = lock["packages"].get(name, {}).get("depends", [])
        lock["packages"][name] = entry | {"depends": [need for need in needs if need != "six"]}
    lock["packages"]["ipython"]["depends"].append("ipython-pygments-lexers")
    (runtime / "pyodide-lock.json").write_text(json.dumps(lock))
    (sources / "jupyter-lite.json").write_text(
        '{"jupyter-config-data":{"exposeAppInBrowser":true}}'
    )
    (sources / "files").mkdir()
    write_notebook(sources / "files/bare.ipynb", BARE)
    build = [sys.executable, "-m", "jupyterlite_core.app", "build", f"--output-dir={folder}"]
    subprocess.run(build, cwd=sources, check=True, capture_output=True)


def first_visit(host, browser, address: str) -> tuple[float, float, float]:
    """Seconds to a live slider, and the megabytes fetched: as they are, and with gzip."""
    host.requests.clear()
    with host.visitor(browser) as visitor:
        page = visitor.new_page()
        start = time.perf_counter()
        page.goto(f"{host.url}/{address}")
        page.wait_for_function(READY)
        page.evaluate(RUN_TO_SLIDER)
        page.locator(".noUi-handle").first.wait_for(state="attached")
        seconds = time.perf_counter() - start
    paths = {host.folder / url.partition("?")[0][1:] for _, url in host.requests}
    files = [path.read_bytes() for path in paths if path.is_file()]
    packed = sum(len(gzip.compress(file, 6)) for file in files)
    return seconds, sum(map(len, files)) / 1e6, packed / 1e6


def slider_times(host, browser) -> dict[str, float]:
    """Median milliseconds from a key press to the next painted frame. The sliders take turns."""
    cells = [f"import teachkit as tk\n{cell}" for cell, _ in SLIDERS.values()]
    write_notebook(host.folder / "site/files" / LESSON, *cells)
    with host.visitor(browser, viewport={"width": 1400, "height": 1000}) as visitor:
        page = visitor.new_page()
        page.goto(f"{host.url}/site/notebooks/index.html?path={LESSON}")
        page.wait_for_function(READY)
        command(page, "notebook:run-all-cells")
        page.locator(".jp-CodeCell").nth(len(cells) - 1).locator(".noUi-handle").first.wait_for()
        return take_turns(page, SLIDERS)


def measure(host, browser) -> None:
    pages = {
        "bare notebook": "bare/notebooks/index.html?path=bare.ipynb",
        "lesson 3": f"site/notebooks/index.html?path={LESSON}",
    }
    rounds = [[first_visit(host, browser, url) for url in pages.values()] for _ in range(VISITS)]
    best = dict(zip(pages, map(min, zip(*rounds))))
    rows = [
        (name, f"{s:.1f}", f"{s / best['bare notebook'][0]:.2f}", f"{mb:.0f}", f"{packed:.0f}")
        for name, (s, mb, packed) in best.items()
    ]
    print_table(["first visit", "seconds", "times bare", "MB", "MB with gzip"], rows)
    print_times(slider_times(host, browser))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        top = Path(scratch)
        build_site(top / "site", pyodide=npm_pyodide(top))
        build_bare(top / "bare", top / "site/python")
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        with hosting(top) as local:
            measure(local, chromium)
