from fractions import Fraction

import numpy as np
import oracle
import pandas as pd
import pytest
from browser import nudge
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

import teachkit as tk
from teachkit.widgets import explorer_rules


@pytest.fixture(scope="module")
def groceries():
    return tk.datasets.groceries()


def choose(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value


def reproduced(explorer, baskets):
    names = {"tk": tk, "baskets": baskets}
    exec(explorer.code, names)
    return names["rules"]


@settings(max_examples=30)
@given(oracle.random_baskets, st.data())
def test_any_view_is_what_brute_force_and_the_shown_call_give(baskets, data):
    explorer = tk.explore(baskets, min_count=1)
    for name in ["target", *explorer.controls]:
        control = explorer.controls[name]
        if hasattr(control, "options") and data.draw(st.booleans(), label=name):
            control.index = data.draw(st.integers(0, len(control.options) - 1))
    view = explorer.view
    assert {(rule.antecedent, rule.consequent) for rule in explorer.rules} == {
        (x, y)
        for (x, y), (support, confidence, lift) in oracle.rules(baskets, 1).items()
        if float(support) >= view.min_support
        and confidence >= Fraction(str(view.min_confidence))
        and lift >= Fraction(str(view.min_lift))
        and len(x | y) <= (view.max_len or 99)
        and (x | y).issuperset(view.containing)
        and (x | y).isdisjoint(view.excluding)
        and y == (set(view.target) or y)
    }
    choose(explorer, non_redundant=True)
    assert reproduced(explorer, baskets) == explorer.rules


def test_it_mines_once_and_the_call_gives_the_same_judged_rules(groceries, monkeypatch):
    explorer = tk.explore(groceries, 0.001)
    monkeypatch.setattr(explorer_rules, "mine", None)
    sizes = [len(explorer.rules)]
    for change in [{"significant": True}, {"non_redundant": True}, {"containing": ("curd",)}]:
        choose(explorer, **change)
        assert reproduced(explorer, groceries) == explorer.rules
        sizes.append(len(explorer.rules))
    assert sizes[0] == 5829 and sizes == sorted(set(sizes), reverse=True)


def test_it_starts_with_a_tableful(groceries):
    assert (view := tk.explore(groceries).view).min_support == 0.01 and view.min_confidence == 0.5
    sparse = [[a, b] for a in range(9) for b in range(a)] * 2
    assert tk.explore(sparse).view.min_confidence == 0.1  # every rule is at 1/8


def test_every_tab_shows_the_rules_or_why_there_are_none():
    explorer = tk.explore([["<b>x</b>", "$5"], ["<b>x</b>", "$5"], ["tea"]])
    for tab in explorer.tab.options:
        explorer.tab.value = tab
        choose(explorer, min_lift=0, containing=("<b>x</b>",))
        assert "&lt;b&gt;x" in explorer.screen.value and "<b>" not in explorer.screen.value
        is_picture = tab not in ("Table", "One rule")
        assert ("<img alt=" in explorer.screen.value) == is_picture
        assert explorer.sliders[0].continuous_update != is_picture
        assert reproduced(explorer, explorer.baskets) == explorer.rules
        choose(explorer, min_lift=2)
        assert "The best lift is 1.5" in explorer.screen.value


def test_a_link_never_outlives_its_view():
    explorer = tk.explore(tk.datasets.bce())
    explorer.export.click()
    assert "rules.csv" in explorer.link.value
    choose(explorer, min_confidence=1)
    assert explorer.link.value == ""


def test_dense_data_gets_only_positions_that_fit():
    mushrooms = tk.Baskets.from_table(tk.datasets.mushroom())
    explorer = tk.explore(mushrooms, min_confidence=0)
    explorer.sliders[0].index = 0
    assert 10_000 < len(explorer.rules) <= explorer_rules.LIMIT
    with pytest.raises(tk.TooLargeError, match=f"Use min_support={explorer.view.min_support}"):
        tk.explore(mushrooms, 0.01)
    aimed = tk.explore(mushrooms, 0.15, target=next(iter(mushrooms.item_columns)))
    assert aimed.rules
    choose(aimed, target=())
    assert aimed.rules and "choose a Target" in aimed.screen.value


@pytest.fixture(scope="module")
def survey():
    """Twenty questions, whose common answers go together so often that the slider is capped."""
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.rand(1500, 20) < 0.8).add_prefix("q")
    frame["quit"] = ~frame["q0"] & ~frame["q1"] | (random.rand(1500) < 0.03)
    return frame


def test_a_rare_target_lowers_the_support_that_can_be_reached(survey):
    baskets = tk.Baskets.from_table(survey)
    explorer = tk.explore(baskets)
    floor = explorer.pool.stops[0]
    assert floor > survey["quit"].mean() and "too many rules for a slider" in explorer.screen.value
    choose(explorer, target=("quit=True",), significant=True, non_redundant=True)
    explorer.sliders[0].index = 0
    both = int((~survey["q0"] & ~survey["q1"]).sum())
    counts = {"both": both, "x": both, "y": int(survey["quit"].sum()), "total": 1500}
    assert tk.Rule.from_counts({"q0=False", "q1=False"}, "quit=True", **counts) in explorer.rules
    assert reproduced(explorer, baskets) == explorer.rules
    choose(explorer, target=())
    assert explorer.view.min_support == floor


def test_every_item_can_be_a_target_and_the_support_follows_it(groceries):
    explorer = tk.explore(groceries)
    assert len(explorer.controls["target"].options) == 1 + 169
    choose(explorer, min_confidence=0.2, target=("baby cosmetics",))  # in 6 baskets
    assert explorer.rules and explorer.view.min_support < 6 / 9835


def test_a_message_never_contradicts_the_controls():
    explorer = tk.explore([["a", "b"]] * 399 + [["c"]] * 49_601 + [["d", "e"]] * 3)
    choose(explorer, min_support=0.008)
    assert "support ≥ 0.8%. The best support is 0.00798," in explorer.screen.value
    baskets = [["a", "b", "c"]] * 3 + [["a"], ["b"], ["c"], []] * 3
    explorer = tk.explore(baskets)
    choose(explorer, max_len=2, significant=True)
    cited = explorer.rules.why_empty().split(", for ")[1].split(". ")[0]
    assert cited.count("→") == 1 and "," not in cited
    choose(explorer, significant=False, min_lift=2)
    assert "The best lift is 1.25" in explorer.screen.value  # that of a pair
    choose(explorer, min_lift=0)
    explorer.tab.value, explorer.number.value = "One rule", 999
    assert explorer.number.value == 6 and "Rule 6 of 6" in explorer.screen.value


@pytest.mark.parametrize(
    ("baskets", "options", "fix"),
    [
        ([range(28)] * 3, {}, "max_len"),
        ([["a", "b"]], {"min_confidence": 80}, "0.8"),
        ([["a", "b"]], {"min_support": 2}, "min_count=2"),
        ([["a", "b"]], {"min_count": 2}, "at most 1"),
        ([["a", "b"]], {"max_len": 1}, "two items"),
        ([["milk", "b"]], {"target": "mlik"}, "Did you mean 'milk'"),
    ],
)
def test_bad_input_names_the_fix(baskets, options, fix):
    with pytest.raises(tk.InputError, match=fix):
        tk.explore(baskets, **options)


def test_in_jupyterlab(lab, groceries):
    page = lab.run("import teachkit as tk\ntk.explore(tk.datasets.groceries(), 0.001)")
    screen = page.locator(".jp-OutputArea")
    expect(screen).to_contain_text("5,829 rules")
    nudge(page, "Min support", times=11)
    expect(screen).to_contain_text("15 rules with support ≥ 1%")
    page.get_by_label("Target").select_option("other vegetables")
    expect(screen).to_contain_text("target=['other vegetables']")
    page.get_by_role("button", name="Heatmap").click()
    expect(screen.get_by_alt_text("4 rules")).to_be_visible()
    page.get_by_role("button", name="One rule").click()
    expect(screen).to_contain_text("102/174")
    page.get_by_role("button", name="Export CSV").click()
    with page.expect_download() as download:
        page.get_by_text("Download rules.csv").click()
    expected = tk.mine(groceries, 0.01).rules(0.5, target="other vegetables")
    assert tk.read_rules(download.value.path()) == expected


def test_a_strong_rule_among_a_sixth_of_a_survey_is_in_view_at_the_start():
    people = [["a", "b", "c", "d"]] * 100 + [["e", "f"]] * 20
    assert {"e"} in [rule.antecedent for rule in tk.explore(people).rules]
