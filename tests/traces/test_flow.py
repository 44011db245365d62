"""A teacher's own example is drawn whole: in the flow, in the lattice and in every step."""

import re
from random import Random

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import random_baskets

import teachkit as tk
from teachkit.classroom.homework.paper import key
from teachkit.display.blocks import Arrow, Flow, Key, Table, flatten
from teachkit.display.html import to_html
from teachkit.display.short_labels import Labels

GROCERIES = [
    line.split(", ")
    for line in [
        "whole milk, bread, butter, eggs",
        "bread, butter, jam",
        "whole milk, eggs, orange juice, coffee",
        "coffee, bread, jam, butter",
        "whole milk, bread, eggs, coffee",
        "orange juice, eggs, bread",
        "whole milk, butter, bread, jam",
        "coffee, whole milk, orange juice",
    ]
]
NAMES = [
    "apples bananas beer bread butter cheese chips coffee milk yoghurt",
    "우유 식빵 계란 김치 김밥 라면 삼겹살 소주 맥주 두부",
    "牛奶 牛肉 面包 鸡蛋 啤酒 尿布 可乐 面条",
    "молоко масло мука хлеб сыр сахар",
]


def class_example(names, share=0.5):
    random = Random(1)
    return [[name for name in names.split() if random.random() < share] for _ in range(20)]


def tables(blocks):
    for block in flatten(blocks):
        parts = block.parts if isinstance(block, Flow) else [block]
        yield from (part for part in parts if isinstance(part, Table))


def read_flow(page):
    """{the title's first word: [(itemset, last cell, whether it is struck out)]}, by the key."""
    names = {a: b for block in page.blocks() if isinstance(block, Key) for a, b in block.pairs}
    return {
        table.title.split(":")[0]: [
            (
                frozenset(names.get(x, x) for x in re.findall(r"\w+", row[0])),
                row[-1],
                n in table.struck,
            )
            for n, row in enumerate(table.rows)
        ]
        for table in tables(page.blocks())
    }


def check_flow(baskets, least, **options):
    trace = tk.apriori(baskets, min_count=least, **options)
    frequent = oracle.frequent(baskets, least)
    possible = oracle.subsets(set().union(*baskets))
    for k, digit in enumerate("₁₂₃₄₅₆₇"[: len(trace.levels)], 1):
        shown, candidates, kept = read_flow(trace.flow(k)), set(), set()
        for each in possible:
            if len(each) == k and (k == 1 or all(each - {item} in frequent for item in each)):
                count = oracle.count(baskets, each)
                if count >= least:
                    kept.add((each, str(count), False))
                else:
                    candidates.add((each, f"✗ {count}", True))
        assert set(shown.pop(f"C{digit}", [])) == candidates | kept
        assert set(shown.pop(f"L{digit}", [])) == kept
        for each, mark, struck in (row for rows in shown.values() for row in rows if k > 1):
            hopeless = any(each - {item} not in frequent for item in each)
            assert struck == hopeless == mark.startswith("⊘")


@given(random_baskets, st.integers(1, 4), st.sampled_from(["prefix", "union"]), st.integers(1, 7))
def test_the_flow_matches_brute_force(baskets, least, join, max_len):
    check_flow(baskets, least, join=join, max_len=max_len)


@pytest.mark.parametrize("names", NAMES)
def test_real_names_can_be_read_back_from_the_key(names):
    check_flow(class_example(names), 4)


def test_the_arrows_of_b_c_e():
    blocks = tk.apriori(tk.datasets.bce(), 0.5, join="union").flow().blocks()
    arrows = [[" ".join(x.lines) for x in b.parts if isinstance(x, Arrow)] for b in blocks[:4]]
    keep = "keep if count ≥ 2"
    assert arrows == [
        ["scan", keep],
        ["join L₁", "prune none, scan", keep],
        ["join L₂", "prune, scan", keep],
        ["join L₃"],
    ]


def test_each_format_strikes_out_the_same_five():
    flow = tk.apriori(tk.datasets.bce(), 0.5, join="union").flow()
    fallen = ["{D}", "{A, B}", "{A, E}", "{A, B, C}", "{A, C, E}"]
    assert re.findall("<s .*?>(.*?)</s>", flow.to_html()) == fallen
    assert re.findall("~~(.*?)~~", flow.to_markdown()) == fallen
    assert [f"{{{x}}}" for x in re.findall(r"\\sbox0\{\\\{(.*?)\\\}", flow.to_latex())] == fallen
    assert re.findall(r"(\{[A-E, ]+\}) +[✗⊘]", repr(flow)) == fallen


def test_the_key_of_an_apriori_problem_has_the_flow():
    problem = tk.practice("apriori", baskets=tk.datasets.bce(), min_count=2, min_confidence=0.7)
    page = to_html(key(problem, "sheet 1"))
    assert re.findall("<s .*?>(.*?)</s>", page) == ["{D}", "{A, B}", "{A, E}"]
    assert "Their lifts" in page


def test_gsp_has_a_flow():
    flow = tk.gsp([[["a"], ["b"]], [["a"], ["b"]], [["b"], ["a"]]], min_count=2).flow(2)
    assert re.search(r"<\{b\} \{a\}> +✗ 1", repr(flow))
    assert list(tables(flow.blocks()))[-1].rows == [["<{a} {b}>", "2"]]


def test_real_data_shows_sizes_and_heads():
    trace = tk.apriori(tk.datasets.groceries(), 0.01)
    text = repr(trace.flow(2))
    assert "C₂: 3,828 candidates" in text and "and 3,818 more" in text
    assert repr(trace.lattice()).endswith(repr(trace.flow()))
    assert "too big to read" in repr(trace.steps[0])
    assert any(repr(step).endswith(text) for step in trace.steps if step.chapter == "Level 2")


@pytest.mark.parametrize("names", NAMES)
def test_the_lattice_has_every_joined_itemset_and_a_key(names):
    trace = tk.apriori(class_example(names), min_count=5)
    [drawing] = trace.lattice().blocks()
    assert drawing.width <= 900 and all(name in drawing.svg for name in names.split())
    beside_a_table, _ = trace.steps[1].scene()[0].stacks
    assert beside_a_table[0].width <= 740
    assert drawing.alt.count(" frequent ") == len(oracle.frequent(class_example(names), 5))


@pytest.mark.parametrize("miner", [tk.apriori, tk.eclat, tk.fpgrowth, tk.partition])
@pytest.mark.parametrize(("baskets", "least"), [(GROCERIES, 2), (class_example(NAMES[0], 0.7), 6)])
def test_no_step_hides_a_row(miner, baskets, least):
    steps = miner(baskets, min_count=least).steps
    for step in steps[:: 1 + len(steps) // 150]:
        assert not any(table.footnote for table in tables(step.scene()))
        assert "The whole tree has" not in repr(step)
    [result] = tables(steps[-1].scene())
    shown = {frozenset(text[1:-1].split(", ")): int(count) for text, count in result.rows}
    assert shown == oracle.frequent(baskets, least)
    assert steps[-1].to_html().count("<td") == 2 * len(shown)


def test_rules_and_sequences_end_on_all_of_their_result():
    splits = tk.apriori([list("ABCDEF")], min_count=1).rules_of(list("ABCDEF"))
    patterns = tk.gsp([[["a"], ["b"], ["c"], ["d"], ["e"]]] * 2, min_count=2)
    for trace, size in [(splits, 2**6 - 2), (patterns, 2**5 - 1)]:
        assert not any(table.footnote for step in trace.steps for table in tables(step.scene()))
        assert [len(table.rows) for table in tables(trace.steps[-1].scene())] == [size]


def test_eclat_and_the_rules_are_drawn_for_real_names():
    rules = tk.apriori(GROCERIES, min_count=1).rules_of(GROCERIES[2])
    drawn = [step for step in tk.eclat(GROCERIES, min_count=2).steps if "Branch" in step.chapter]
    assert drawn and all("<img" in step.to_html() for step in [*drawn, *rules.steps[:-1]])


def test_each_step_of_the_groceries_fits_a_screen(browser):
    steps = tk.apriori(GROCERIES, min_count=2).steps
    page = browser.new_page(viewport={"width": 1200, "height": 560})
    scenes = "".join(f"<section>{to_html(step.blocks(), live=True)}</section>" for step in steps)
    page.set_content(f'<body style="margin:0;font:13px system-ui">{scenes}')
    heights = page.evaluate("[...document.querySelectorAll('section')].map(x => x.offsetHeight)")
    page.close()
    assert max(heights) <= 560


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        ("bread,butter,jam", "Br Bu J"),
        ("牛奶,牛肉,啤酒", "奶 肉 啤"),
        ("масло,мука,хлеб", "Ма Му Х"),
        ("whole milk,white wine,w", "Wm Ww W"),
        ("I1,I2,I10", "I1 I2 I10"),
        ("cheddar,cheese,chips,chocolate,cola", "Ched Chee Chi Cho Co"),
        ("iPhone 15,iPhone 16,USB-C cable,USB-C charger", "I15 I16 Uca Uch"),
        ("AirPods,AirPods Pro,iPhone 15,iPhone 15 Pro", "Air AirP I15 I15P"),
        ("tea,tea bag,tea bowl,toast", "Tea TeaBa TeaBo T"),
        ("豆腐,豆腐皮,豆浆", "腐 皮 浆"),
    ],
)
def test_labels_recall_their_names(names, labels):
    assert list(Labels(names.split(",")).of.values()) == labels.split()


@pytest.mark.parametrize(("rare", "lined"), [("tofu", True), ("두유", False), ("土豆", False)])
def test_no_line_is_drawn_through_chinese_or_korean(rare, lined):
    flow = tk.apriori([["tea", rare], ["tea"]], min_count=2).flow()
    assert ("<s " in flow.to_html()) == ("~~" in flow.to_markdown()) == lined
    assert (r"\rlap" in flow.to_latex()) == lined
    assert "✗ 1" in flow.to_html()


def test_the_summary_of_fp_growth_spells_out_every_path():
    baskets = [[item, "z"] for item in "abcdef" * 2]
    summary = repr(tk.fpgrowth(baskets, min_count=2, order=list("abcdefz")).summary())
    assert all(f"{item}: 2" in summary for item in "abcdef")
    assert not re.search(r"\d (paths|nodes|itemsets)", summary)


@given(st.sets(st.text("aAb 1-牛奶ßé", min_size=1, max_size=6), max_size=16))
def test_labels_are_distinct(names):
    labels = Labels(names).of.values()
    assert len(set(labels)) == len(names) and all(labels)


def test_once_the_flow_has_short_labels_it_keeps_them():
    blocks = tk.apriori(GROCERIES, min_count=2).flow().blocks()
    after_key = blocks[[isinstance(block, Key) for block in blocks].index(True) + 1 :]
    later = [row[0] for table in tables(after_key) for row in table.rows]
    assert later and not any("bread" in itemset for itemset in later)
