import unicodedata
from itertools import groupby, pairwise

import numpy as np
import oracle
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import teachkit as tk
from teachkit.data import arrays


@given(oracle.random_baskets, st.sampled_from([list, tuple, set, iter, np.array]))
def test_any_kind_of_basket_is_encoded_in_rising_order(baskets, kind):
    items, codes, starts = tk.Baskets([kind(basket) for basket in baskets * 30]).encoded
    found = [[items[code] for code in codes[a:b]] for a, b in pairwise(starts)]
    assert found == [sorted(set(basket)) for basket in baskets * 30]


def test_blanks_are_no_items_and_spaces_do_not_count():
    baskets = tk.Baskets([[" a", "a ", None], ["", float("nan")], [7.0, 7]])
    assert list(baskets) == [{"a"}, set(), {7}]


def test_baskets_that_can_be_read_only_once():
    groups = (group for _, group in groupby(["a1", "a2", "b1"], key=lambda item: item[0]))
    assert list(tk.Baskets(groups)) == [{"a1", "a2"}, {"b1"}]


def test_the_callers_lists_are_left_alone():
    baskets = [["b", "a"], ["c"]]
    tk.Baskets(baskets)
    assert baskets == [["b", "a"], ["c"]]


@pytest.mark.parametrize("top", [1, 255, 256, 2**16, 2**62])
@given(st.data())
def test_lexorder_is_a_stable_sort(top, data):
    rows = data.draw(st.lists(st.tuples(st.integers(0, top), st.sampled_from([0, 1, top]))))
    order = arrays.lexorder(list(np.array(rows, np.int64).reshape(-1, 2).T))
    assert order.tolist() == sorted(range(len(rows)), key=rows.__getitem__)


@pytest.mark.parametrize("gap", [float("nan"), pd.NA, pd.NaT])
def test_an_empty_cell_made_into_text_is_refused(gap):
    with pytest.raises(tk.InputError, match="makes of an empty cell"):
        tk.Baskets([["tea", str(gap)], ["tea", "jam"]])
    with pytest.raises(tk.InputError, match="makes of an empty cell"):
        tk.Baskets.from_long(pd.DataFrame({"t": [1, 1], "i": ["tea", str(gap)]}), "t", "i")


def test_two_spellings_of_an_accent_are_one_item():
    baskets = tk.Baskets([["caf\u00e9"], ["cafe\u0301"]])
    assert baskets.items == ("caf\u00e9",) and baskets.count("cafe\u0301") == 2


@pytest.mark.parametrize("text", ["1", " 1", "1.0"])
def test_a_number_beside_its_text_is_refused(text):
    frame = pd.DataFrame({"mixed": [1, text], "clean": ["a", "b"]})
    for make in (
        lambda: tk.Baskets([[1, "a"], [text]]),
        lambda: tk.Baskets.from_long(frame, "mixed", "clean"),
        lambda: tk.Baskets.from_long(frame, "clean", "mixed"),
    ):
        with pytest.raises(tk.InputError, match="both the number 1 and the text"):
            make()
    assert tk.Baskets([[1, "2"]]).items == (1, "2")


@pytest.mark.parametrize("mean", [0.3, 1, 3])
@pytest.mark.parametrize("kind", [np.array, np.ndarray.tolist, lambda rows: rows / 2])
def test_a_matrix_of_quantities_is_refused(mean, kind):
    with pytest.raises(tk.InputError, match="look like quantities"):
        tk.Baskets(kind(np.random.RandomState(0).poisson(mean, (50, 6))))


def test_a_matrix_of_item_numbers_is_not():
    assert tk.Baskets(np.array([[0, 1, 2], [0, 2, 3]])).count({0, 2}) == 2
    assert tk.Baskets(np.array([[0, 1, np.nan], [0, np.nan, np.nan]])).count(0) == 2
    assert len(tk.Baskets(np.random.RandomState(0).randint(0, 50, (100, 5)))) == 100


@given(st.lists(st.text(" e\u0301\u00e9\u00a0\u725b\u1100\u1161", max_size=3), min_size=1))
def test_names_are_tidied_together_as_each_would_be_alone(names):
    expected = [{unicodedata.normalize("NFC", name.strip())} - {""} for name in names]
    assert list(tk.Baskets([[name] for name in names])) == expected
