import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import teachkit as tk


@pytest.mark.parametrize(("fewest", "more"), [(1, []), (25, []), (25, ["x\0y"])])
@given(data=st.data())
def test_items_are_in_natural_order(fewest, more, data):
    names = st.text("abB0019-", min_size=1, max_size=6)
    items = more + data.draw(st.lists(names, min_size=fewest, unique=True))

    def natural(item):
        parts = re.split(r"(\d+)", item.lower())
        return [int(part) if place % 2 else part for place, part in enumerate(parts)], item

    assert list(tk.Baskets([items]).items) == sorted(items, key=natural)


def test_sequences_are_not_mined_as_baskets():
    with pytest.raises(tk.InputError, match=r"tk\.gsp"):
        tk.mine(tk.Sequences([[["a"], ["b"]]]), min_count=1)
