"""The grammar reads what students write, and asks where it could mean two things."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import sets
from sequence_oracle import pattern

import teachkit as tk
from teachkit.classroom.marking import answers
from teachkit.classroom.marking.answers import ITEMSETS, NODES, ORDER, PATTERNS, PRUNED, RULES
from teachkit.classroom.marking.written_numbers import read_number
from teachkit.data.items import name

LETTERS = "ABCDEF"
NUMBERS = [1, 2, 3, 4, 5]
CODES = ["I1", "I2", "I3", "I5", "I10"]
FOOD = ["bread", "mac and cheese", "milk", "salt, fine", "whole milk"]


def things(kind, answer, items=LETTERS, size=None):
    return [entry.thing for entry in kind.read(answer, items, size)]


def counts(kind, answer, items=LETTERS, size=None):
    return {e.thing: e.values[-1].value for e in kind.read(answer, items, size)}


@pytest.mark.parametrize(
    "answer",
    [2 / 3, "2/3", " 4 / 6 ", Fraction(2, 3), 0.67, ".667", "0,67", "0,667", "67%", "66.7 %",
     "66%", "６７％", "⅔", np.float32(2 / 3), np.float64(0.67), "2,000/3,000", "≈0.67", "~0.67",
     "4/6 = 0.67", "4/6 = 2/3 ≈ 66.7%", "conf(A→B) = 4/6", "confidence: 0.67", "0.67。", "0。67",
     "0.67 (2/3)", "2/3 or 0.67", "2 out of 3", "about 0.67", "0.666...", "0.666…", "67 percent",
     "(4/10)/(6/10)", "0.4 ÷ 0.6 = 0.67", r"$\frac{2}{3}$", "3分之2", "3분의 2", "约0.67",
     "약 0.67", "置信度为0.67", "0.67입니다.", "4/6*100 = 66.7%", "4/6 x 100% = 67%", "2/3 = 0.7",
     "= 0.67", "sup(AB)/sup(A) = 4/6", "The confidence is 67%.", "０．６７", "0.67 times", "0.67x",
     "0.67倍",
     "2/3, about 67%", "0.67 (2 d.p.)", "I got 0.67", "三分之二", "2 of the 3 baskets"],
)  # fmt: skip
def test_ways_to_write_two_thirds(answer):
    assert read_number(answer).means(2 / 3)


@pytest.mark.parametrize(
    ("answer", "target"),
    [(0.7, 2 / 3), (0.68, 2 / 3), (0.65, 2 / 3), ("67/100", 2 / 3), (0.669, 2 / 3), (-0.67, 2 / 3),
     (0, 0.001), (0.01, 0.014), (332, 333), (0.59, 0.6), (1, 0.9375), (0.001, 0)],
)  # fmt: skip
def test_near_misses_are_not_the_number(answer, target):
    assert not read_number(answer).means(target)


@pytest.mark.parametrize(
    "answer",
    ["two", "1/0", "1/0.0", "1 2", [1], True, float("nan"), "9e999", "2**9", "2/10 = 0.3",
     "0.5 or 0.6", "not 0.5", "> 1", "1" * 400, "2:3", "0.2, 0.3"],
)  # fmt: skip
def test_what_is_not_one_number(answer):
    with pytest.raises(tk.InputError):
        read_number(answer)


def test_a_comma_in_a_number_goes_by_the_size_that_is_asked_for():
    assert read_number("1,250").value == 1250
    assert read_number("1,250", small=True).value == read_number("1 1/4").value == 1.25


@pytest.mark.parametrize("size", [2, None])
@pytest.mark.parametrize(
    "answer",
    ["AB, AC", "ab ac", "CA,BA", "{A, B}, {A, C}", "{A,B} {A,C}", "{{A, B}, {A, C}}", "{AB, AC}",
     "A,B; A,C", "A B, A C", "AB\nAC\n", "AB and AC.", "[('A', 'B'), ('A', 'C')]", "AB，AC",
     "{A, B}, AC", [{"A", "B"}, {"A", "C"}], ["AB", "AC"], {("A", "B"), ("C", "A")}, {"AB, AC"},
     "A,B A,C", "A B,A C", "A,B, A,C", "ＡＢ、ＡＣ。", "A、B，A、C", "【A，B】【A，C】",
     "L2 = {AB, AC}", "L₂: AB, AC", "L_2={{A,B},{A,C}}", "{A,B}{A,C}", "A&B, A&C", "A-B, A-C",
     "A+B A+C", "AB/AC", "A and B, A and C", "1. AB 2. AC", "1) AB\n2) AC", "- AB\n- AC",
     "①AB ②AC", "AB | AC", "The frequent itemsets are AB and AC", r"$\{A,B\}, \{A,C\}$", "AB和AC",
     "AB와 AC", "答：AB，AC", "(AB), (AC)", "<A,B> <A,C>", "{A B} {A C}", "AB\tAC", "AB , AC ,",
     "{A,B],{A,C}", "AB. AC.",
     "A B  A C", "A.B, A.C", "{A;B}{A;C}", "{A,B}, {A,C", "I think AB and AC are frequent",
     "AB, AC (BC is dropped)", "频繁2项集：AB、AC", "L2 AB AC"],
)  # fmt: skip
def test_ways_to_write_two_itemsets(answer, size):
    assert sorted(things(ITEMSETS, answer, size=size), key=sorted) == sets("AB AC")


@pytest.mark.parametrize("size", [2, None])
@pytest.mark.parametrize(
    "answer",
    ["AB: 1, AC: 2", "AB 1, AC 2", "{A,B}=1 {A,C}=2", "AB(1) AC(2)", {"AB": 1, "AC": 2}, "AB1 AC2",
     "A,B:1, A,C:2", "A, B: 1, A, C: 2", "A,B:1,A,C:2", "(AB, 1), (AC, 2)", "{A,B:1}, {A,C:2}",
     "{AB:1, AC:2}", "({A,B},1), ({A,C},2)", "AB - 1; AC - 2", "AB (count 1), AC (support = 2)",
     "AB x1, AC x2", "AB：1次，AC：2次", "AB(1개), AC(2개)", "AB\t1\nAC\t2", "AB -> 1, AC -> 2",
     "| AB | 1 |\n| AC | 2 |", ["AB: 1", "AC: 2"], [("AB", 1), ("AC", 2)], "AB[1] AC[2]",
     "AB: 1. AC: 2.", "1. AB: 1 2. AC: 2",
     "AB: 1 >= 1 ✓, AC: 2 >= 1 ✓", "sup(AB) = 1, sup(AC) = 2"],
)  # fmt: skip
def test_counts_beside_itemsets(answer, size):
    assert counts(ITEMSETS, answer, size=size) == dict(zip(sets("AB AC"), [1, 2]))


@pytest.mark.parametrize(
    "answer",
    ["none", "None.", "{}", "[]", "∅", [], set(), {}, "φ", "无", "没有。", "없음", "{ }", "L3 = ∅",
     "-", "empty set", "no candidates", "N/A", "none (all are pruned)", "None, because MK is rare",
     "0", "There are none", "{∅}", "(none)", "no"],
)  # fmt: skip
def test_ways_to_write_no_itemsets(answer):
    assert things(ITEMSETS, answer, "MQNKEY") == []


def test_the_expected_size_settles_a_bare_list():
    for one in ("B, C, E", {"B", "C", "E"}, "B C E", "B, C and E"):
        assert things(ITEMSETS, one, size=3) == sets("BCE")
        assert things(ITEMSETS, one, size=1) == sets("B C E")
    assert things(ITEMSETS, "{B}, {C}, {E}", size=3) == sets("B C E")
    assert things(ITEMSETS, "{B, C, E}", size=1) == sets("B C E")
    assert things(ITEMSETS, ["AB, AC, BC"], size=3) == sets("AB AC BC")
    assert things(ITEMSETS, "AB, CD", size=4) == sets("AB CD")


@pytest.mark.parametrize(
    "answer",
    ["B, C, AC", "B C AC", "B; C; A, C", "B, C\nAC", "B, C, {A, C}", "{B, C, AC}", "B, C, A C",
     "B, C and AC", "B, C, A+C", "B, C, A,C"],
)  # fmt: skip
def test_itemsets_of_several_sizes(answer):
    assert things(ITEMSETS, answer) == sets("B C AC")


@pytest.mark.parametrize(
    ("kind", "answer", "size"),
    [(ITEMSETS, "A, B, C", None), (ITEMSETS, "A, B, C, D", 2), (ITEMSETS, "A,B,A,C", 2),
     (RULES, "A -> B, C, D -> E", None), (PATTERNS, "A B, A C", 2), (PATTERNS, "(AB), AC", 2),
     (PATTERNS, "(A,B), (B,C), {B,C}", 2), (PATTERNS, "AB, AC, BC", 2),
     (ITEMSETS, "AB, AC (AC is dropped)", 2), (ITEMSETS, "AB, AC (pruned)", 2),
     (PATTERNS, "A-B", 2), (NODES, "B:5\nA:3\nC:1\nA:2", None),
     (PRUNED, "ABC is not pruned", 3)],
)  # fmt: skip
def test_what_could_mean_two_things_gets_a_question(kind, answer, size):
    with pytest.raises(tk.InputError):
        kind.read(answer, LETTERS, size)


def test_longer_names():
    found = things(ITEMSETS, "Whole milk + bread, milk, mac and cheese", FOOD)
    assert found == [{"whole milk", "bread"}, {"milk"}, {"mac and cheese"}]
    pairs = [{"whole milk", "bread"}, {"milk", "bread"}]
    for answer in ("whole milk bread, milk bread", "bread and whole  milk, bread and milk"):
        assert things(ITEMSETS, answer, FOOD, 2) == pairs
    assert things(ITEMSETS, "a, A", ["a", "A"], 1) == [{"a"}, {"A"}]
    for answer in ("牛奶、面包，牛奶、鸡蛋", "牛奶和面包；牛奶和鸡蛋", "牛奶面包 牛奶鸡蛋"):
        found = things(ITEMSETS, answer, ["牛奶", "面包", "鸡蛋"], 2)
        assert found == [{"牛奶", "面包"}, {"牛奶", "鸡蛋"}]
    assert things(ITEMSETS, "우유와 빵", ["우유", "빵"], 2) == [{"우유", "빵"}]


def test_numbered_items():
    for answer in ("I1I10, I1 I2", "I1,I10 I1,I2", "{i1, i10}, {I_1, I₂}"):
        assert things(ITEMSETS, answer, CODES, 2) == [{"I1", "I10"}, {"I1", "I2"}]
    found = things(ITEMSETS, "I1,I2,I3 I1,I2,I5", CODES)
    assert found == [{"I1", "I2", "I3"}, {"I1", "I2", "I5"}]
    for answer in ("13, 23", "1 3, 2 3", "(1,3) (2,3)", "1,3 2,3", "L2 = 13, 23", [(1, 3), (2, 3)]):
        assert things(ITEMSETS, answer, NUMBERS, 2) == [{1, 3}, {2, 3}]
    for answer in ("{1,3}(2), {2,3}(4)", "13:2, 23:4", "{1,3} 2, {2,3} 4", "1 3: 2; 2 3: 4"):
        assert list(counts(ITEMSETS, answer, NUMBERS, 2).values()) == [2, 4]
    for answer in ("1, 2, 3", "(1) (2) (3)", "{1} {2} {3}", [1, 2, 3], "1, 2, 3."):
        assert things(ITEMSETS, answer, NUMBERS, 1) == [{1}, {2}, {3}]


ODD = [*FOOD, 7, "<b>", "牛奶", "age=30", "no", "count", "(0, 5]", "2.5", "a -> b", "order"]


@given(st.lists(st.frozensets(st.sampled_from(ODD), min_size=1), unique=True))
def test_what_the_kit_writes_reads_back(itemsets):
    assert things(ITEMSETS, ", ".join(map(name, itemsets)), ODD) == itemsets
    counted = dict.fromkeys(itemsets, 7)
    assert counts(ITEMSETS, ITEMSETS.written(counted), ODD) == counted


@pytest.mark.parametrize(
    "answer",
    ["AB, AZ", "A -> B", 3, "3 AB", "{A, B, {C}", "AAB", "(" * 999, "not AB", "AB?", ",", "()()x"],
)
def test_what_is_no_list_of_itemsets(answer):
    with pytest.raises(tk.InputError):
        things(ITEMSETS, answer)


@pytest.mark.parametrize(
    "answer",
    ["ACE (CE), ACF (CF)", "ACE because CE is not frequent; ACF because CF is not in L2",
     "ACE: CE, ACF: CF", "{A,C,E} ({C,E} ∉ L2), {A,C,F} ({C,F} ∉ L2)",
     "ACE（因为CE不频繁），ACF（CF）", "ACE is pruned since its subset CE is infrequent. ACF - CF"],
)  # fmt: skip
def test_reasons_beside_pruned_itemsets(answer):
    found = {entry.thing: entry.reasons for entry in PRUNED.read(answer, LETTERS, 3)}
    assert found == dict(zip(sets("ACE ACF"), [tuple(sets("CE")), tuple(sets("CF"))]))


@pytest.mark.parametrize(
    "answer",
    ["BC -> E, CE -> B", "bc=>e ce=>b", "{B, C} → {E}, {C, E} → {B}", "B,C --> E; C,E --> B",
     "B C -> E, C E -> B", ["B, C -> E", "CE -> B"], [({"B", "C"}, "E"), ("CE", {"B"})],
     "B,C->E, C,E->B", "ＢＣ－＞Ｅ，ＣＥ－＞Ｂ。", "B∧C⇒E, C∧E⇒B", "BC -> E (75%), CE -> B (3/4)",
     "B^C=>E, C^E=>B", "BC>E CE>B", "BC—》E；CE—》B", "if B and C then E, if C and E then B",
     "(BC->E), (CE->B)", "{B,C}->{E}{C,E}->{B}", "BC->E and CE->B", r"$BC \to E, CE \Rightarrow B$",
     "BC->E: 3/4 = 0.75\nCE->B conf=0,75", "BC->E [sup=2, conf=75%]; CE->B (s=0.2, c=0.75)",
     "R1: BC->E, R2: CE->B", "B、C→E，C、E→B", "B, C -> E\nC, E -> B", "BC - > E, CE - > B",
     "BC-E, CE-B", "BC->E c=1, CE->B: 1/(4/5) = 1.25"],
)  # fmt: skip
def test_ways_to_write_two_rules(answer):
    assert things(RULES, answer) == [tuple(sets("BC E")), tuple(sets("CE B"))]


@pytest.mark.parametrize("answer", ["BC", "B ->", "B -> BC", "A->B->C", 5, "A <- B", "-> B"])
def test_what_is_no_list_of_rules(answer):
    with pytest.raises(tk.InputError):
        things(RULES, answer)


@pytest.mark.parametrize(
    "answer",
    ["B:4, BA:2, BAC:1, A:1", "B: 4, B->A: 2, B->A->C: 1, A: 1", "B:4, B-A:2, B-A-C:1, A:1",
     "{B}: 4, {B, A}: 2, {B, A, C}: 1, {A}: 1", "B:4 -> A:2 -> C:1, A:1", "<B:4, A:2, C:1>, <A:1>",
     "B:4 (A:2 (C:1)), A:1", "B(4)->A(2)->C(1); A(1)", "B:4; B,A:2; B,A,C:1; A:1",
     "root->B:4, root->B->A:2, root->B->A->C:1, root->A:1",
     "null -> B:4 -> A:2 -> C:1\nnull -> A:1", "B:4->A:2\nB:4->A:2->C:1\nA:1",
     "B:4, B/A:2, B/A/C:1, A:1", "B:4, B>A:2, B>A>C:1, A:1", {"B": 4, ("B",
     "A"): 2, frozenset("ABC"): 1, "A": 1}, "{B:4, BA:2, BAC:1, A:1}", "B:4-A:2-C:1, A:1",
     "(B:4), (B,A:2), (B,A,C:1), (A:1)", "B:4\n A:2\n  C:1\nA:1", "null(B:4(A:2(C:1)), A:1)",
     "root\n├─ B: 4\n│  └─ A: 2\n│     └─ C: 1\n└─ A: 1", "{} (B:4 (A:2 (C:1)), A:1)"],
)  # fmt: skip
def test_ways_to_write_a_tree(answer):
    assert counts(NODES, answer, "BAC") == {("B",): 4, (*"BA",): 2, (*"BAC",): 1, ("A",): 1}


@pytest.mark.parametrize(
    "answer",
    ["B, A, C", "BAC", "B > A > C", "B:4, A:3, C:3", "B(4) A(3) C(3)", "<B, A, C>", list("BAC"),
     "B → A → C", "F-list = B-A-C", "B ≥ A = C", "1. B 2. A 3. C"],
)  # fmt: skip
def test_ways_to_write_an_order(answer):
    assert things(ORDER, answer) == [("B",), ("A",), ("C",)]


@pytest.mark.parametrize(
    "answer",
    ["A -> BC, ABC", "a then b c; abc", "<{A} {B, C}>, <{A, B, C}>", "<A(BC)> <(ABC)>",
     "⟨A → BC⟩, ABC", "{A}{B,C}, {A,B,C}", [["A", "BC"], [{"A", "B", "C"}]], "A(BC), (ABC)",
     "A then B and C, A and B and C", "<{A},{B,C}>:2, <{A,B,C}>:3", "A->BC (2), ABC (3)",
     "{<A (B C)>, <(A B C)>}", "《A（BC）》，《（ABC）》", "A -> {B, C}, {A, B, C}",
     "A->B,C; A,B,C", "L3 = <(A)(B,C)>, <(A,B,C)>", "<A, (B, C)>, <(A, B, C)>", "A->BC ABC",
     "({A},{B,C}), ({A,B,C})"],
)  # fmt: skip
def test_ways_to_write_two_patterns(answer):
    assert things(PATTERNS, answer, size=3) == [pattern("A BC"), pattern("ABC")]


@pytest.mark.parametrize(
    "answer", ["A B C", "{A, B, C}", "A, B, C", "<A> <B> <C>", "<{A}>, <{B}>, <{C}>", "{A} {B} {C}"]
)
def test_ways_to_write_patterns_of_one_item(answer):
    assert things(PATTERNS, answer, size=1) == [pattern("A"), pattern("B"), pattern("C")]


OPTIONS = {"a": "cause", "b": "first", "c": "more", "d": "less", "e": "as often"}


@pytest.mark.parametrize(
    "answer",
    ["d", "（d）", "D.", "d)", "(d) less often", "less often", "ⓓ", "选d", "d번", "Answer: D",
     "d, because the lift is less than 1", "d (lift < 1)", "option d", "d, a lift below 1"],
)  # fmt: skip
def test_ways_to_choose(answer):
    assert answers.read_choice(answer, OPTIONS) == "d"


@pytest.mark.parametrize("answer", ["c or d", "(c) less often", "not d", "f", "abcde", "c, d"])
def test_what_is_not_one_choice(answer):
    with pytest.raises(tk.InputError, match="Choose one"):
        answers.read_choice(answer, OPTIONS)


@pytest.mark.parametrize("answer", ["14 rules", "14 itemsets.", "about 14 candidates"])
def test_a_count_may_name_what_it_counts(answer):
    assert read_number(answer).value == 14
