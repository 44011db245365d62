"""tk.thresholds, in Python and in JupyterLab."""

import re
import subprocess
import sys
import zipfile
from fractions import Fraction
from html import unescape
from itertools import product
from math import comb

import oracle
import pytest
from browser import command, jupyterlab, nudge
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

import teachkit as tk
from teachkit.classroom.slides.from_notebook import read_deck
from teachkit.widgets.threshold_results import Results

START = "import teachkit as tk; bce = tk.datasets.bce()"
SHOP = """whole milk, bread, butter, eggs
bread, butter, jam
whole milk, eggs, orange juice, coffee
coffee, bread, jam, butter
whole milk, bread, eggs, coffee
orange juice, eggs, bread
whole milk, butter, bread, jam
coffee, whole milk, orange juice"""


def use(panel, text):
    panel.box.text.value = text
    panel.box.use.click()


def sets_in(pane):
    """The itemsets in each row of each page."""
    found = []
    while True:
        rows = unescape(pane.screen.value).split("<tr")
        sets = (re.findall(r"\{(.*?)\}", row) for row in rows[2:])
        found += [tuple(frozenset(each.split(", ")) for each in row) for row in sets]
        if pane.next.disabled:
            return found
        pane.next.click()


@settings(max_examples=15)
@given(
    st.lists(st.sets(st.sampled_from("ABCDEF"), min_size=2), min_size=2, max_size=8),
    st.sampled_from([0, 13, 20]),
)
def test_every_itemset_and_rule_can_be_reached(baskets, step):
    panel = tk.thresholds(baskets, min_count=1, min_confidence=step / 20)
    panel.view.value = "tables"
    itemsets, rules = sets_in(panel.left), sets_in(panel.right)
    assert len(set(itemsets)) == len(itemsets) and len(set(rules)) == len(rules)
    assert {each for (each,) in itemsets} == set(oracle.frequent(baskets, 1))
    assert set(rules) == set(oracle.rules(baskets, 1, Fraction(step, 20)))


@settings(max_examples=25)
@given(st.lists(st.sets(st.sampled_from("ABCDEF"), min_size=1), min_size=1, max_size=8))
def test_filtering_shows_what_mining_afresh_would(baskets):
    results = Results(tk.Baskets(baskets), 1)
    for count, confidence in product(range(1, len(baskets) + 1), [0, 0.65, 1]):
        itemsets, rules = results.at(count, confidence)
        assert dict(itemsets) == oracle.frequent(baskets, count)
        fresh = tk.mine(baskets, min_count=count)
        assert repr(itemsets.show()) == repr(fresh.show())
        assert repr(rules.show()) == repr(fresh.rules(confidence).show())


def test_a_support_with_too_many_rules_to_keep_still_shows_the_confident_ones():
    baskets = [set(range(12)), *(set(range(12)) - {item} for item in range(12))]
    results = Results(tk.Baskets(baskets), 1)
    itemsets, rules = results.at(1, 0.9)
    assert results.itemsets.min_count == 3 and len(itemsets) == 2**12 - 1
    assert len(rules) == 12 * 11 + 12 * comb(11, 2) + 12 * comb(11, 3)  # 11/12, 10/11 and 9/10


def test_half_typed_text_moves_nothing_and_shows_no_result():
    panel = tk.thresholds(tk.datasets.bce(), 0.25, min_confidence=0.65)
    stops = panel.support.options
    for end in range(len(SHOP) + 1):
        panel.box.text.value = SHOP[:end]
        assert (panel.support.options, panel.support.value) == (stops, 1)
        assert not re.search(r"rule|itemset", repr(panel.still()))
    panel.box.use.click()
    assert panel.support.value == 2
    assert "25 frequent itemsets, 28 rules" in panel.screen.value


def test_the_support_survives_a_very_small_example():
    panel = tk.thresholds(tk.datasets.bce(), 0.25)
    use(panel, "tea, jam")
    use(panel, SHOP)
    assert panel.support.value == 2


def test_start_again_loses_nothing():
    panel = tk.thresholds(tk.datasets.bce(), 0.5)
    use(panel, SHOP)
    panel.again.click()
    assert "9 frequent itemsets, 14 rules" in panel.screen.value
    panel.support.value = 3
    panel.again.click()
    assert (panel.box.text.value, panel.support.value, len(panel.baskets)) == (SHOP, 4, 8)


@pytest.mark.parametrize(
    "state", [{}, {"text": 5}, {"text": "a", "used": "{", "share": 1}, {"text": "a", "used": 1}]
)
def test_a_damaged_state_leaves_a_working_widget(state):
    panel = tk.thresholds(tk.datasets.bce(), 0.5)
    panel.load(state)
    use(panel, SHOP)
    assert "count is 4 of 8." in panel.screen.value


def test_big_data_shows_tables_and_refuses_in_place():
    panel = tk.thresholds(tk.datasets.groceries(), 0.01)
    assert "333 frequent itemsets, 15 rules" in panel.screen.value
    panel.view.value = "flow"
    assert "choose Tables" in panel.screen.value
    panel.support.value = 1
    assert "Move the sliders to the right" in panel.screen.value
    assert "<table" not in panel.left.screen.value + panel.right.screen.value


def test_it_needs_nothing_heavy():
    code = f"""{START}; import sys
panel = tk.thresholds(bce); panel.box.text.value = {SHOP!r}; panel.box.use.click()
for view in "tables", "lattice", "flow", "player": panel.view.value = view
print({{"pandas", "matplotlib", "scipy", "pptx"}} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def click(page, name):
    page.get_by_role("button", name=name).click()


def told(page):
    return page.locator(".widget-vbox").first


def test_the_sliders_the_join_and_typed_baskets(lab):
    page = lab.run(START, "tk.thresholds(bce, 0.5)")
    expect(told(page)).to_contain_text("9 frequent itemsets, 14 rules")
    nudge(page, "Min confidence", times=6)
    expect(told(page)).to_contain_text("9 frequent itemsets, 5 rules")
    click(page, "union join")
    expect(told(page).get_by_label("{A, B, C} pruned")).to_be_visible()
    nudge(page, "Min support")
    expect(told(page)).to_contain_text("4 frequent itemsets, 2 rules")
    click(page, "Type other baskets")
    page.locator(".widget-textarea textarea").fill("tea, jam\n{tea")
    expect(page.get_by_text("Line 2: a quote or a bracket has no partner")).to_be_visible()
    page.locator(".widget-textarea textarea").fill("$5 or $6, <b>x</b>\n$5 or $6, <b>x</b>")
    click(page, "Use these baskets")
    expect(told(page)).to_contain_text("3 frequent itemsets, 2 rules")
    expect(told(page).locator("td", has_text="{$5 or $6}").first).to_be_visible()
    expect(told(page).locator("td", has_text="{<b>x</b>}").first).to_be_visible()
    expect(told(page).locator("mjx-container")).to_have_count(0)


def test_long_names_open_on_the_tables_and_letters_on_the_lattice():
    courses = ["Linear Algebra", "Machine Learning", "Probability and Statistics"]
    assert tk.thresholds([courses] * 2).view.value == "tables"
    assert tk.thresholds([list("ABC")] * 2).view.value == "lattice"


def test_it_fits_a_projector_and_gives_the_player_and_decks(lab):
    baskets = [line.split(", ") for line in SHOP.splitlines()]
    call = f"tk.thresholds({baskets}, 0.25, min_confidence=0.65)"
    page = lab.run(START, call, width=1280, height=720)
    page.evaluate("jupyterapp.shell.expandLeft()")
    click(page, "Tables")
    expect(told(page)).to_contain_text("support")
    told(page).evaluate("panel => panel.scrollIntoView()")
    for part in ".noUi-handle", ".teachkit-pane":
        for place in 0, 1:
            expect(page.locator(part).nth(place)).to_be_in_viewport(ratio=0.99)
    with page.expect_download() as html:
        click(page, "HTML deck")
    assert "orange juice" in html.value.path().read_text("utf-8")
    with page.expect_download() as slides:
        click(page, "PowerPoint")
    with zipfile.ZipFile(slides.value.path()) as deck:
        assert any(b"orange juice" in deck.read(name) for name in deck.namelist())
        assert any(b"The rules" in deck.read(name) for name in deck.namelist())
    click(page, "Player")
    click(page, "Next")
    expect(told(page)).to_contain_text("{bread} is in 6 baskets")


def test_work_and_stills_survive_a_restart_of_jupyter(browser, tmp_path):
    still = "This is a still"
    with jupyterlab(browser, tmp_path) as lab:
        page = lab.run(START, "tk.thresholds(bce, 0.25, min_confidence=0.6)", "tk.counter(bce)")
        click(page, "Type other baskets")
        assert page.get_by_text(still).filter(visible=True).count() == 0
        assert not (lab.folder / ".teachkit-work").exists()
        box = page.locator(".widget-textarea textarea")
        box.fill("")
        box.press_sequentially(SHOP)
        expect(told(page)).to_contain_text("Read as 8 baskets and 7 items")
        click(page, "Use these baskets")
        nudge(page, "Min confidence")
        expect(told(page)).to_contain_text("25 frequent itemsets, 28 rules")
        command(page, "docmanager:save")
        [notebook] = lab.folder.glob("*.ipynb")
        lab.close()
    assert "widget-view" in notebook.read_text("utf-8")
    deck = "".join(part for slide in read_deck(notebook) for _, part in slide.parts)
    assert deck.count("Pick one or more items") == 1  # the spare still stays out of a deck
    with jupyterlab(browser, tmp_path) as lab:
        page = lab.open(notebook.name)
        error = page.get_by_text("model not found")
        expect(error).to_have_count(2)  # the notebook is trusted, so JupyterLab has tried
        expect(error.filter(visible=True)).to_have_count(0)
        expect(page.get_by_text(still).filter(visible=True)).to_have_count(2)
        command(page, "notebook:run-all-cells")
        expect(told(page)).to_contain_text("25 frequent itemsets, 28 rules")
        expect(page.locator(".widget-textarea textarea")).to_have_value(SHOP)
        expect(page.get_by_text(still).filter(visible=True)).to_have_count(0)
        lab.close()
