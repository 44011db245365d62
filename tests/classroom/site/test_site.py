"""The site, built once from a wheel and the npm package of Pyodide, and used as learners do."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from browser import command, nudge
from packaging.utils import canonicalize_name
from playwright.sync_api import expect
from refresh import ROOT
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait
from web_host import PATIENCE, hosting, npm_pyodide

import teachkit as tk
from teachkit.classroom.plugins import modules_in
from teachkit.classroom.site import wheels
from teachkit.cli import main

HERE = Path(__file__).parent
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
LESSON = "03_apriori_step_by_step.ipynb"
WAIT = {"timeout": PATIENCE}
PIP = [sys.executable, "-m", "pip"]
ORACLE_TESTS = [
    "tests/test_large_counts.py",
    "tests/test_miners.py",
    "tests/engine/test_mine.py",
    "tests/patterns/test_measures.py",
    "tests/patterns/test_rules.py",
]
TURN_TO = """async (name) => {
    const { model, sessionContext } = jupyterapp.shell.currentWidget;
    await sessionContext.session.kernel.requestExecute({ code: "%reset -f" }).done;
    const { cells } = await (await fetch(`../files/${name}`)).json();
    model.sharedModel.deleteCellRange(0, model.cells.length);
    model.sharedModel.insertCells(0, cells.filter((cell) => cell.cell_type == "code"));
}"""
IN_MEMORY = """async (text) => {
    for (const name of await caches.keys())
        for (const kept of await (await caches.open(name)).matchAll())
            if ((await kept.text()).includes(text)) return true;
}"""


def call(*arguments, **options):
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=1800, **options)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-3000:]
    return done.stdout


def need(program):
    return shutil.which(program) or pytest.skip(f"{program} is not on PATH")


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def site(scratch):
    need("npm")
    call(*PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
    zipfile.ZipFile(next(scratch.glob("*.whl"))).extractall(scratch / "installed")
    folder = scratch / "host" / "mining" / "2027"
    arguments = ["site", "-o", folder, "--pyodide", npm_pyodide(scratch)]
    call(sys.executable, "-m", "teachkit", *arguments, cwd=scratch / "installed")
    return folder


@pytest.fixture(scope="module")
def host(site, scratch):
    with hosting(scratch / "host") as host:
        yield host


@contextmanager
def private_page(host, browser):
    """A first visit, which must ask nothing of another host and send nothing to its own."""
    with host.visitor(browser, viewport={"width": 1400, "height": 900}) as visitor:
        elsewhere = []
        visitor.on("request", lambda r: host.url in r.url or elsewhere.append(r.url))
        yield visitor.new_page()
    assert [url for url in elsewhere if url.startswith("http")] == []
    assert {method for method, _ in host.requests} <= {"GET"}


@pytest.fixture
def page(host, browser):
    with private_page(host, browser) as page:
        yield page


@pytest.fixture(scope="class")
def kernel_page(host, browser):
    """One page for all the notebooks, since starting Python takes longer than running one."""
    with private_page(host, browser) as page:
        visit(page, host, LESSON)
        yield page


def visit(page, host, path, course="mining/2027"):
    page.goto(f"{host.url}/{course}/notebooks/index.html?path={path}")
    page.locator("#course-download:visible, #course-title:visible").wait_for()


def wait_for_python(page):
    page.locator("#course-notice:not([data-state=loading], [data-state=slow])").wait_for()
    expect(page.locator("#course-notice")).not_to_contain_text("could not")


def cells_on(page):
    return page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")


def run_all(page):
    wait_for_python(page)
    command(page, "notebook:clear-all-cell-outputs")
    command(page, "notebook:run-all-cells")


def run_cell(page, text, source=None):
    """Run the first code cell that holds this text, perhaps with another source."""
    script = """([text, source]) => {
        const notebook = jupyterapp.shell.currentWidget.content;
        const cell = notebook.widgets.find(({model}) =>
            model.type == "code" && model.sharedModel.source.includes(text));
        notebook.activeCellIndex = notebook.widgets.indexOf(cell);
        if (source) cell.model.sharedModel.source = source;
    }"""
    page.evaluate(script, [text, source])
    command(page, "notebook:run-cell")
    return page.locator(".jp-Cell.jp-mod-active .jp-OutputArea")


def wait_for_save(page, text):
    script = """async (text) => {
        const { context } = jupyterapp.shell.currentWidget;
        const saved = await jupyterapp.serviceManager.contents.get(context.path, { content: true });
        return !context.model.dirty && JSON.stringify(saved.content).includes(text);
    }"""
    wait_until(page, script, text)


def wait_until(page, script, text):
    deadline = time.monotonic() + PATIENCE / 1000
    while time.monotonic() < deadline:
        if page.evaluate(script, text):
            return
        page.wait_for_timeout(200)
    pytest.fail(f"{text} was not saved")


def button(page, label):
    return page.get_by_role("button", name=label).filter(visible=True).first


# Building


def test_the_front_page_leads_to_every_notebook_and_deck(site):
    front = (site / "index.html").read_text("utf-8")
    links = re.findall(r'href="(?!#)([^"]+)"', front)
    files = [link.replace("notebooks/index.html?path=", "files/") for link in links]
    assert [file for file in files if not (site / file).is_file()] == []
    lessons = [f"files/{path.name}" for path in NOTEBOOKS]
    decks = [f"decks/{path.stem}.html" for path in ROOT.glob("slides/*.ipynb")]
    assert {*lessons, *decks} <= {*files}
    assert re.search(r"Apriori, step by step</h3><p>[^<]+\?</p><small>\d+ minutes", front)
    assert all(" minutes</small>" in card for card in re.findall(r'class="number".*', front))


def test_by_default_python_comes_from_the_pinned_distribution(tmp_path):
    wheels.add_python(tmp_path, None)  # from the clone
    index = json.loads((tmp_path / "packages.json").read_bytes())
    assert index["runtime"] == "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
    assert "numpy" in {*index["on_demand"]} - {*index["carried"]}
    kit = zipfile.ZipFile(tmp_path / index["carried"]["teachkit"]["file_name"]).namelist()
    assert "teachkit/shipped/datasets/groceries.csv" in kit
    assert not any(name.endswith((".ipynb", ".pyc", ".gz")) for name in kit)


def test_a_full_distribution_gives_its_compiled_packages(site, scratch, tmp_path):
    full = shutil.copytree(scratch / "package", tmp_path / "full")
    for entry in json.loads((full / "pyodide-lock.json").read_bytes())["packages"].values():
        (full / entry["file_name"]).touch()
    carried = wheels.carry(full, tmp_path)
    assert {"numpy", "pandas", "pytz", "matplotlib", "kiwisolver", "scipy"} <= {*carried}
    assert len(list(tmp_path.glob("*.whl"))) == len(carried) < 40


def test_a_wrong_folder_is_refused_and_nothing_is_lost(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match=r"does not contain Pyodide 314\.0\.8\. --pyodide"):
        main(["site", "-o", str(tmp_path / "new"), "--pyodide", str(tmp_path)])
    with pytest.raises(SystemExit, match="--overwrite"):
        main(["site", "-o", str(tmp_path)])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


# The kit in the site's Python


def test_the_oracle_tests_pass_in_32_bit_python(site, scratch):
    browser = [f"--platform=pyemscripten_{wheels.ABI}_wasm32", f"--python-version={wheels.PYTHON}"]
    tools = ["--target", scratch / "tools", "--only-binary=:all:", "pytest", "hypothesis"]
    call(*PIP, "install", "--no-compile", *browser, *tools)
    node = [need("node"), HERE / "in_node.mjs", site, scratch / "tools", ROOT]
    report = call(*node, "-q", "-rp", *ORACLE_TESTS)
    assert [file for file in ORACLE_TESTS if f"PASSED {file}" not in report] == []


@pytest.fixture(scope="module")
def site_python(site, scratch):
    """CPython with only the packages that the site offers, in the same versions."""
    folder, python = scratch / "python", scratch / "python" / "bin" / "python"
    create = ["create", "-qy", "-p", folder, "-c", "conda-forge", f"python={wheels.PYTHON}", "pip"]
    call(need("micromamba"), *create)
    index = json.loads((site / "python/packages.json").read_bytes())
    lock = json.loads((site / "python/pyodide-lock.json").read_bytes())["packages"]
    lock |= index["carried"] | {"numpy": lock["numpy"]}
    names = [name for name in index["on_demand"] if name != "jsonschema"]  # only decks use it
    for name in names:
        names += {*map(canonicalize_name, lock[name]["depends"])} - {*names}
    wanted = ["pexpect", "ptyprocess"]  # IPython needs them here, and not in a browser
    for name in names:
        wheel = site / "python" / lock[name]["file_name"]
        if wheel.exists() and wheel.match("*-any.whl"):
            zipfile.ZipFile(wheel).extractall(scratch / "packages")
        else:
            wanted.append(f"{name}=={lock[name]['version']}")
    options = ["-q", "--no-deps", "--no-compile", "--only-binary=:all:"]
    call(python, "-m", "pip", "install", *options, *wanted)
    return python


def plain(cell):
    """What a cell printed, and then the text of each thing that it showed."""
    outputs = [each for each in cell["outputs"] if "spare_still" not in each.get("metadata", {})]
    assert [each for each in outputs if each["output_type"] == "error"] == []
    printed = "".join("".join(each["text"]) for each in outputs if "text" in each)
    shown = ["".join(each["data"].get("text/plain", "")) for each in outputs if "data" in each]
    return [printed, *filter(None, shown)]


def code(cells):
    return [cell for cell in cells if cell["cell_type"] == "code"]


class TestNotebooks:
    @pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
    def test_it_gives_its_stored_outputs(self, path, site_python, scratch, host, request, tmp_path):
        """Each runs on CPython. One that needs nothing compiled but NumPy runs in Chromium too."""
        stored = list(map(plain, code(json.loads(path.read_bytes())["cells"])))
        script = [site_python, HERE / "like_pyodide.py", path, tmp_path / "report"]
        call(*script, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(scratch / "packages")})
        report = json.loads((tmp_path / "report").read_bytes())
        assert [[printed, *filter(None, shown)] for printed, *shown in report["texts"]] == stored
        assert "noto_cjk_sans_otc" not in report["modules"] or has_wide_letters(stored)
        assert "scipy" not in report["modules"] or "mlxtend" in report["modules"]
        if {"pandas", "matplotlib", "scipy", "lxml", "PIL"} & {*report["modules"]}:
            assert f"`{path.stem}`" not in run_in_a_browser()
        elif stored:
            assert f"`{path.stem}`" in run_in_a_browser()
            page = request.getfixturevalue("kernel_page")
            wait_for_python(page)
            page.evaluate(TURN_TO, path.name)
            run_all(page)
            assert list(map(plain, code(cells_on(page)))) == stored
            assert not re.search("_tables-|noto_cjk|mlxtend|python_pptx", str(host.requests))


def has_wide_letters(texts):
    return re.search("[\u4e00-\ud7ff]", str(texts))


def run_in_a_browser():
    manual = (ROOT / "docs/site.md").read_text("utf-8")
    [row] = re.findall(r"^\| Chromium \|.*", manual, re.MULTILINE)
    assert all(f"`{path.stem}`" in row for path in ROOT.glob("notebooks/0[0-5]_*"))
    return row


# A learner's visit


def test_the_player_of_a_lesson_is_live(page, host):
    page.goto(f"{host.url}/mining/2027/")
    page.get_by_role("link", name="Apriori, step by step").click()
    page.locator("#course-download:visible").wait_for()
    run_all(page)
    player = page.locator(".widget-vbox", has=page.locator(".widget-play")).first
    screen = player.locator(".widget-html-content").last
    before = screen.text_content()
    player.get_by_role("button", name="Next").click()
    expect(screen).not_to_have_text(before, **WAIT)


def type_in_a_cell(page, text):
    page.locator(".jp-CodeCell .cm-content").first.fill(text)
    wait_for_save(page, text)


def test_work_is_kept_downloaded_and_reset_even_if_python_fails(page, host, site, scratch):
    no_python = shutil.ignore_patterns("packages.json", "*.whl", "decks")
    for course in "first", "second":
        shutil.copytree(site, scratch / "host" / course, ignore=no_python)
    visit(page, host, LESSON, "first")
    expect(page.locator("#course-notice")).to_contain_text("could not start. Check", **WAIT)
    type_in_a_cell(page, "my first words")
    type_in_a_cell(page, "my own words")
    visit(page, host, LESSON, "second")
    assert "my own words" not in str(cells_on(page))

    for lesson in scratch.glob(f"host/*/files/{LESSON}"):  # both courses are built again
        lesson.write_bytes(lesson.read_bytes().replace(b"A small shop", b"A corner shop"))
        os.utime(lesson, (2e9, 2e9))
    visit(page, host, LESSON, "second")
    assert "A corner shop" in str(cells_on(page))
    visit(page, host, LESSON, "first")
    with page.expect_download() as download:
        page.locator("#course-download").click()
    assert "my own words" in str(json.loads(download.value.path().read_bytes())["cells"])

    page.once("dialog", lambda question: question.accept())
    with page.expect_event("load"):
        page.locator("#course-reset").click()
    page.locator("#course-download:visible").wait_for()
    assert "A corner shop" in str(cells_on(page)) and "my own words" not in str(cells_on(page))


def test_an_example_is_worked_with_no_code_and_survives_a_reload(page, host):
    visit(page, host, "pages/example.ipynb")
    output = page.locator("#course-output .widget-vbox").first
    output.locator("textarea").fill("tea, jam\ntea, jam, bun\nbun, tea")
    expect(output).to_contain_text("3 baskets", **WAIT)
    button(page, "Use these baskets").click()
    expect(output).to_contain_text("5 frequent itemsets", **WAIT)
    nudge(page, "Min support", "ArrowLeft")
    expect(output).to_contain_text("7 frequent itemsets", **WAIT)
    button(page, "Tables").click()
    expect(output.get_by_role("columnheader", name="itemset")).to_be_visible(**WAIT)
    button(page, "Flow").click()
    expect(output).to_contain_text("C₃", **WAIT)
    with page.expect_download() as download:  # its packages arrive only now
        button(page, "HTML deck").click()
    assert "jam" in download.value.path().read_text("utf-8")
    button(page, "Player").click()
    button(page, "Next").click()
    expect(output).to_contain_text("{bun} is in 2 baskets", **WAIT)
    assert "teachkit" not in page.locator("#course-page").inner_text()
    wait_until(page, IN_MEMORY, '"player"')
    page.reload()
    expect(output).to_contain_text("at least 1 of the 3 baskets", **WAIT)
    expect(output.locator("textarea")).to_be_visible(**WAIT)


def test_practice_is_marked_and_survives_a_reload(page, host):
    visit(page, host, "pages/practise.ipynb")
    topics = modules_in("teachkit.classroom.practice")
    expect(page.locator("#course-tabs button")).to_have_count(len(topics))
    problem = tk.practice("measures")
    button(page, problem.title).click()
    output = page.locator("#course-output .widget-vbox").first
    output.locator("input").first.fill("123/1000")
    button(page, "Check").click()
    expect(output).to_contain_text(f"Score: 0 of {problem.out_of:g}", **WAIT)
    wait_until(page, IN_MEMORY, "123/1000")
    page.reload()
    expect(output.locator("input").first).to_have_value("123/1000", **WAIT)


def test_nothing_is_cut_off_on_a_phone(page, host):
    cut_off = """[...document.querySelectorAll("#course-page, #course-page *")]
        .filter((e) => e.scrollWidth > e.clientWidth + 1)
        .filter((e) => getComputedStyle(e).overflowX != "visible")
        .map((e) => e.id || e.className)"""
    page.set_viewport_size({"width": 390, "height": 844})
    visit(page, host, "pages/practise.ipynb")
    assert page.evaluate(cut_off) == []
    visit(page, host, "pages/example.ipynb")
    for view, text in ("Tables", "itemset"), ("Flow", "4 baskets"), ("Player", "TID"):
        button(page, view).click()
        page.locator("#course-output .widget-box .widget-box").get_by_text(text).last.wait_for()
        assert page.evaluate(cut_off) == []


def test_python_has_one_kernel_the_learners_modules_and_the_large_tables(page, host):
    for _ in range(2):  # a second visit registers the service worker again
        visit(page, host, LESSON)
        wait_for_python(page)
    assert page.evaluate("[...jupyterapp.serviceManager.kernels.running()].length") == 1
    source = """import os, pathlib, pyodide_js, teachkit.files
pathlib.Path("mine.py").write_text("answer = 6 * 7")
import mine
await pyodide_js.loadPackage(pyodide_js.lockfile.packages.pandas.depends[-1])
tables = teachkit.files.shipped("datasets")
print(mine.answer, os.getcwd(), (tables / "journeys.csv.gz").exists())"""
    expect(run_cell(page, "import teachkit", source)).to_contain_text("42 /drive True", **WAIT)


def upload(page, host, name, content):
    """Open your_own_data, and give its form a file."""
    visit(page, host, "your_own_data.ipynb")
    wait_for_python(page)
    form = run_cell(page, "tk.upload()")
    with page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})
    return form


def test_a_file_is_uploaded_and_its_rules_downloaded_within_the_browser(page, host):
    content = b"saffron,quince\nsaffron,quince,sloe\nsloe\n"
    form = upload(page, host, "pantry.csv", content)
    expect(form).to_contain_text("Using pantry.csv", **WAIT)
    wait_for_save(page, "spare")
    with page.expect_event("load"):  # a forced reload, which goes round the service worker
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    wait_for_python(page)
    run_cell(page, "tk.upload()")
    source = "tk.download(tk.mine(chooser.baskets, min_count=2).rules())"
    with page.expect_download() as download:
        run_cell(page, "tk.download(", source).locator("a[download]").first.click()
    assert "saffron" in download.value.path().read_text("utf-8-sig")
    assert not re.search("pantry|saffron", str(host.requests))


def test_a_till_is_asked_about_with_only_numpy(page, host):
    content = b"Shop,Receipt,Product\nN,1,tea\nN,1,jam\nN,2,tea\nS,1,bun\nS,1,jam\n"
    form = upload(page, host, "till.csv", content)
    form.get_by_text("3 baskets, 3 items. A row is one item").click(**WAIT)
    expect(form).to_contain_text("Using till.csv", **WAIT)


def test_a_package_that_cannot_be_downloaded_is_named_with_no_traceback(host, browser):
    with host.visitor(browser) as visitor:
        visit(page := visitor.new_page(), host, "your_own_data.ipynb")
        wait_for_python(page)
        cell = run_cell(page, "tk.upload()", "import teachkit as tk; tk.plot.items([['a']])")
        expect(cell).to_contain_text("matplotlib could not be downloaded", **WAIT)
        expect(cell).not_to_contain_text("Traceback")


def test_one_pass_in_firefox(host, scratch):
    create = ["create", "-qy", "-p", scratch / "gecko", "-c", "conda-forge", "geckodriver"]
    call(need("micromamba"), *create)
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 1)  # all other hosts go to ours, which refuses
    for protocol in "http", "ssl":
        options.set_preference(f"network.proxy.{protocol}", "127.0.0.1")
        options.set_preference(f"network.proxy.{protocol}_port", host.server_port)
    service = webdriver.FirefoxService(str(scratch / "gecko/bin/geckodriver"))
    with webdriver.Firefox(options, service) as firefox:
        wait = WebDriverWait(firefox, PATIENCE / 1000)

        def find(xpath):
            return wait.until(lambda _: firefox.find_element("xpath", xpath))

        firefox.get(f"{host.url}/mining/2027/")
        find("//h3[.='Work your own example']").click()
        find("//textarea").send_keys("\n500: A, D")
        find("//*[contains(., 'Read as 5 baskets')]")
        find("//button[.='Use these baskets']").click()
        find("//*[@id='course-output'][contains(., 'count is 3 of 5')]")
        wait.until(lambda _: firefox.execute_script(f"return ({IN_MEMORY})('500: A, D')"))
        firefox.refresh()
        find("//*[@id='course-output'][contains(., 'Read as 5 baskets')]")

        firefox.get(f"{host.url}/mining/2027/notebooks/index.html?path={LESSON}")
        find("//*[@data-state='ready']")
        firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        step = "//button[contains(., 'Next')]"
        screen = find(f"{step}/../following-sibling::*[contains(@class, 'widget-html')]")
        before = screen.get_property("textContent")
        firefox.execute_script("arguments[0].click()", find(step))
        wait.until(lambda _: screen.get_property("textContent") != before)
