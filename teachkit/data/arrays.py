"""Array steps that the encoder, the miner and the rules share."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]


def spans(starts: Ints, sizes: Ints) -> Ints:
    """range(start, start + size) for each start and size, end to end."""
    positions: Ints = (starts + sizes - sizes.cumsum()).repeat(sizes)
    positions += np.arange(len(positions))
    return positions


def owners(starts: Ints) -> Ints:
    """For stretches that lie end to end from 0, which stretch each place is in.

    This is `arange.repeat(sizes)`, which is slower where the sizes are small and uneven.
    """
    steps = np.zeros(starts[-1] + 1, np.int32)
    np.add.at(steps, starts[1:-1], np.int32(1))
    return steps.cumsum(out=steps)[:-1]


def runs(keys: NDArray[Any]) -> list[slice]:
    """The stretches in which a rising key stays the same."""
    if len(keys) and keys[0] == keys[-1]:
        return [slice(0, len(keys))]
    edges = [0, *(np.flatnonzero(keys[1:] != keys[:-1]) + 1).tolist(), len(keys)]
    return [slice(*edge) for edge in pairwise(edges) if len(keys)]


def packed(rows: Ints, columns: Ints, height: int, bits: int) -> Ints:
    """Each cell of a table as one number, `row << bits | column`, in 32 bits if that is enough."""
    cells: Ints = rows.astype(np.uint32 if height << bits < 2**32 else np.int64)
    cells <<= bits
    np.bitwise_or(cells, columns, out=cells, dtype=cells.dtype, casting="unsafe")
    return cells


def split_cells(cells: Ints, height: int, bits: int) -> tuple[Ints, Ints]:
    """The columns of some rising packed cells, with no repeats; and where each row starts."""
    if (repeats := cells[1:] == cells[:-1]).any():
        cells = cells.compress(np.append(True, ~repeats))
    starts = cells.searchsorted(np.arange(height + 1, dtype=cells.dtype) << bits)
    cells &= (1 << bits) - 1
    return cells.astype(np.int32), starts


def by_row(rows: Ints, columns: Ints, height: int, width: int) -> tuple[Ints, Ints]:
    """The cells' columns, row by row and rising. It is quickest if the rows already rise."""
    bits = width.bit_length()
    cells = packed(rows, columns, height, bits)
    cells[: len(cells) // 256 * 256].reshape(-1, 256).sort()  # short sorts are the fastest,
    cells.sort(kind="stable")  # and this one only has to mend the seams
    return split_cells(cells, height, bits)


def lexorder(keys: Sequence[Ints]) -> Ints:
    """The order by some keys from 0 up, the first key first. Ties keep their order."""
    lowest, *higher = (digit for key in reversed(keys) for digit in digits(key))
    return np.lexsort([lowest, *higher]) if higher else lowest.argsort(kind="stable")


def digits(key: Ints) -> Iterator[Ints]:
    """A key 16 bits at a time, lowest first, because NumPy sorts such keys in linear time."""
    bits = int(key.max(initial=1)).bit_length()
    for shift in range(0, bits, 16):
        yield (key >> shift).astype(np.uint8 if bits - shift <= 8 else np.uint16)


def compacted(numbers: Ints, bound: int) -> tuple[Ints, Ints]:
    """The distinct numbers below `bound`, rising, and where each of `numbers` is among them."""
    if bound > 16 * len(numbers):
        return np.unique(numbers, return_inverse=True)
    present = np.bincount(numbers) > 0
    return present.nonzero()[0], present.cumsum().take(numbers) - 1
