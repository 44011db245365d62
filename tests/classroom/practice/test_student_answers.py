"""Answers that were written without sight of the grammar. What each means is model-labelled."""

import oracle
import pytest
from student_scripts import key_of, problems, share

import teachkit as tk

APRIORI = tk.practice("apriori", 11, "easy")  # L₁: A B E F. ABF is pruned and ABE is dropped.
MEASURES = tk.practice("measures", 11, "easy")  # support 2/8, confidence 2/3, lift 8/9
CLOSED = tk.practice("closed", 11, "easy")  # closed: B F BC BF EF BCF
RULES = tk.practice("rules", 35, "hard")  # C → D, E → D and CE → D
TREE = tk.practice("fp_growth", 23, "medium")  # the conditional tree is A: 3, AB: 2
SEQUENCES = tk.practice("sequences", 23, "medium")  # L₃ is A → AD, with a count of 2
SHOP = [["whole milk", "rye bread"], ["whole milk", "rye bread", "white bread"]]
NAMES = tk.practice("apriori", baskets=SHOP, min_count=2)

ANSWERS = [
    ("correct", APRIORI, "C1", "all items: A, B, C, D, E, F"),
    ("correct", APRIORI, "L1", "A, B, E and F (C and D are below min support)"),
    ("correct", APRIORI, "L1", "min count = 3 so A, B, E, F"),
    ("correct", APRIORI, "L4", "No frequent 4-itemsets"),
    ("correct", APRIORI, "L4", "L4 = Ø, algorithm stops"),
    ("correct", APRIORI, "L4", "没有频繁4项集"),
    ("correct", APRIORI, "pruned3", "ABF, ABE"),
    ("correct", MEASURES, "lift", "0,67 : 0,75 = 0,89"),
    ("correct", MEASURES, "lift", "same, 0.89"),
    ("correct", MEASURES, "confidence", "2/3 (T4, T7 out of T1, T4, T7)"),
    ("correct", CLOSED, "maximal", "EF and BCF, they have no frequent superset"),
    ("correct", CLOSED, "maximal", "극대: EF, BCF"),
    ("correct", CLOSED, "closed", "size 1: B, F\nsize 2: BC, BF, EF\nsize 3: BCF"),
    ("correct", TREE, "conditional", "null(A:3(B:2))"),
    ("correct", TREE, "conditional", "A:3\n\tB:2"),
    ("correct", TREE, "conditional", "A 3\n  AB 2"),
    ("correct", NAMES, "L2", "{milk, rye bread}"),
    ("correct", APRIORI, "L4", "L4 is empty"),
    ("correct", APRIORI, "pruned3", "We prune ABF (BF is not in L2, so it cannot be frequent)"),
    ("correct", RULES, "rules", "C implies D, E implies D, C and E implies D"),
    ("unclear", APRIORI, "L2", "AB,AE,AF,BE,EF (BF only 2)"),
    ("partly", APRIORI, "pruned3", "ABE because its count is 2"),
    ("partly", TREE, "conditional", "A:3\n  B:1"),
    ("unclear", NAMES, "L2", "{milk, bread}"),
    ("unclear", SEQUENCES, "L3", "{A} -> {A, D}, customers 1 and 2"),
    ("unclear", APRIORI, "L1", "kept: A, B, E, F\nrejected: C, D"),
    ("unclear", APRIORI, "L1", "A, B, E, F\nrejected: C, D"),
    ("unclear", APRIORI, "L1", "everything except: A, B, E, F"),
    ("blank", APRIORI, "L4", "no idea"),
    ("blank", APRIORI, "L4", "??"),
    ("unclear", APRIORI, "L4", "no time left"),
    ("unclear", APRIORI, "L4", "none except ABEF"),
]


@pytest.mark.parametrize(("status", "problem", "key", "answer"), ANSWERS)
def test_an_answer_is_marked_as_it_was_meant(status, problem, key, answer):
    assert problem.check(**{key: answer}).status == status


@pytest.mark.parametrize("key", ["support", "confidence", "lift"])
def test_any_one_wrong_number_leaves_three_quarters(key):
    for problem in problems("measures", "easy"):
        assert share(problem, key_of(problem) | {key: "0.013"}) == 0.75
        assert problem.check(**{key: "0.013"}).points == 0


@pytest.mark.parametrize(("confidence", "earned"), [(0.75, 0.75), (0.7, 0)])
def test_missing_the_only_rule_is_one_slip_if_it_is_on_the_minimum(confidence, earned):
    baskets = oracle.sets("AB AB AB A B B")  # A → B has 3/4, and B → A has 3/5
    problem = tk.practice("rules", baskets=baskets, min_count=2, min_confidence=confidence)
    assert share(problem, {"rules": "none"}) == earned


def test_the_questions_do_not_show_how_deep_a_run_goes():
    baskets = oracle.sets("ABCDE ABCDE ABCD AB AB")
    deep, shallow = (tk.practice("apriori", baskets=baskets, min_count=n) for n in (2, 4))
    assert [q.key for q in deep.asked()] == [q.key for q in shallow.asked()]
    larger = {each: n for each, n in oracle.frequent(baskets, 2).items() if len(each) > 3}
    assert deep.check(larger=larger).correct and shallow.check(larger="none").correct
    assert not deep.check(larger="none").points and not shallow.check(larger="ABCD").points
    assert tk.practice("apriori", **deep.data()).asked() == deep.asked()


def test_rules_follow_from_a_slip_in_the_larger_itemsets():
    baskets = oracle.sets("ABCDE ABCDE")
    problem = tk.practice("apriori", baskets=baskets, min_count=2, min_confidence=1)
    larger = [each for each in oracle.frequent(baskets, 2) if len(each) == 4]
    rules = [sides for sides in oracle.rules(baskets, 2) if len(sides[0] | sides[1]) < 5]
    assert problem.check(larger=larger, rules=rules).score == 1


def test_a_final_mark_does_not_ask_for_another_try():
    (mark,) = MEASURES.check(support="0.99").marks
    words = repr(mark.blocks(final=True))
    assert "Incorrect." in words and "Not yet" not in words and "Hint" not in words
