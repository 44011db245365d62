"""From lines of text to cells: which character separates them, and the split itself."""

import csv
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np

from teachkit.data.reading.grid import Grid, ReadingError, Row, numbered

NAMES = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
SEPARATORS = "\t;,|，；、،"
END = "\0"  # stands for the end of a line; the text was cleaned of it
TALL_CELL = re.compile(r'"(?<![^,;\t\n]")[^"\n]*+\n[^"]*+"(?![^,;\t\n])')  # quoted, over lines
LIST = re.compile(r"(?m)^ *([A-Za-z]*\d+[,: ]+(?=[\[{]))?(?:\[(.*)\]|\{(.*)\}|\((.*)\)),? *$")
# What opens "Ann: milk, bread", "1. milk, bread" or "100 milk, bread". 10:05 is a time.
LABEL = re.compile(
    r"(?m)^ *(?!\d\d?:\d\d[,;: ])"
    r"([A-Za-z]* ?\d+(?= *[:=]|\. )|T?\d+(?= +[^\s,;|])|\w[\w ]*(?=: ))[ :=.]+"
)


def delimited(text: str, kind: str, sep: str | None) -> Grid:
    """The cells of CSV or plain text."""
    if stated := re.match(r'"?sep=(.)"?\n', text):  # Excel's way to name the separator
        sep, text = sep or stated[1], text[stated.end() - 1 :]
    if text.startswith("```"):
        text = re.sub(r"(?m)^```\w*$", "", text)
    if mostly(LIST, sample(text)) or text.startswith("'"):
        text = without_brackets(text)
    lines = sample(TALL_CELL.sub("_", text))
    sep, labelled = sep or separator(lines), False
    if (sep != " " or ":" in text) and mostly(LABEL, lines):
        labels = LABEL.findall(text)
        only_colons = text.count(": ") == len(labels)  # then a label may come again, as Mon does
        clear = len(labels) > 1 and (only_colons or len(set(labels)) == len(labels))
        if clear and not re.search(r"[,;] *\d+ +\w", text):
            text, labelled = LABEL.sub(lambda label: label[1] + sep, text), True
    kind += f", split at {NAMES.get(sep, sep)}"
    grid = split(text.removesuffix("\n"), sep).trimmed()
    return replace(grid, kind=kind, sep=sep, labelled=labelled)


def unpacked(grid: Grid, sep: str | None) -> Grid:
    """A grid whose whole lines were each put in one cell, split again."""
    if grid.width != 1 or not re.search(f"[{SEPARATORS}]", "".join(grid.words)):
        return grid
    lines = np.full(grid.lines[-1], "", object)
    lines[grid.lines - 1] = [cell.replace("\n", " ") for cell in grid.words[grid.codes]]
    return delimited("\n".join(lines), grid.kind.partition(", split")[0], sep)


def sample(text: str) -> Row:
    """Up to about 2,000 lines from all over the text, without empty lines and remarks."""
    step = len(text) // 2000 if len(text) > 200_000 else 0
    lines = re.findall(rf"([^\n]*)\n(?s:.{{{step}}}[^\n]*\n)?" if step else ".+", text)
    lines = text[: 10 * step].split("\n")[:-1][:50] + lines
    return [line for line in lines if line.strip() and not line.startswith(("# ", "% "))]


def mostly(pattern: re.Pattern[str], lines: Row) -> bool:
    """Whether every line matches, but for a heading."""
    return bool(lines) and all(map(pattern.match, lines[1:] or lines))


def separator(lines: Row) -> str:
    """The character that cuts the lines most evenly or, if none does, that most lines hold."""
    lines = [re.sub(r'"[^"]*"', "_", line).strip(" ") for line in lines]
    tallies = {s: Counter(line.count(s) for line in lines if s in line) for s in SEPARATORS}
    holding = {sep: tally.total() for sep, tally in tallies.items() if tally}
    even = {sep: max(tallies[sep].values()) for sep in holding}
    most = max(holding.values(), default=0)
    if max(even.values(), default=0) > 0.75 * len(lines):
        found = [sep for sep in even if even[sep] == max(even.values())]
    else:
        found = sorted((s for s in holding if 2 * holding[s] >= most), key=lambda s: -holding[s])
    spaced = [line for line in lines if " " in line and not any(s in line for s in found)]
    if len(spaced) > 2 * most:  # spaces part items if the words are codes, or if they mix freely
        words = Counter(word for line in {*lines} for word in {*line.split()})
        free = sum(n for word, n in words.items() if n > 1 or re.fullmatch(r".|\w*\d", word))
        found = [" ", *found] if 2 * free > words.total() else [*(found or ","), " "]
    if len(found) > 1:
        raise ReadingError("What separates the cells?", [{"sep": sep} for sep in found])
    return found[0] if found else ","


def split(text: str, sep: str) -> Grid:
    """The cells of each line. Many lines are split at once, as a list for each is far slower."""
    text = re.sub(f'" +(?={re.escape(sep)}|\n|$)', '"' if sep != " " else '" ', text)
    blocks = re.finditer(r"(?s).{0,16000}[^\n]*\n", text + "\n")
    flat = (block[0].replace("\n", sep + END + sep) for block in blocks)
    quoted = csv.reader(flat, delimiter=sep, skipinitialspace=True, strict=True)
    batches = quoted if '"' in text or sep == " " else (each.split(sep) for each in flat)
    try:
        words, codes = numbered(batch[:-1] for batch in batches)
    except csv.Error:
        raise unpaired_quote(text, sep) from None
    is_end = (words == np.array(END, object))[codes]  # as text, NumPy would drop the END
    ends = np.flatnonzero(is_end)
    lines = np.arange(1, len(ends) + 1)
    if len(ends) <= text.count("\n"):  # some quoted cells hold line ends
        lines = np.array([word.count(END) for word in words])[codes].cumsum()[ends]
        words = np.array([word.replace(sep + END + sep, "\n") for word in words], object)
    grid = Grid(words, codes[~is_end], np.diff(ends, prepend=-1) - 1, lines)
    return grid.respelt(list(map(str.strip, words)))


def unpaired_quote(text: str, sep: str) -> ReadingError:
    rows = csv.reader(text.split("\n"), delimiter=sep, skipinitialspace=True, strict=True)
    line = 1
    with suppress(csv.Error):
        for _ in rows:
            line = rows.line_num + 1
    cause = f"Line {line} cannot be split into cells. Check that its quotes pair up."
    return ReadingError(cause, [{"skip": 1}] if line == 1 else [])


def without_brackets(text: str) -> str:
    """Lines such as ['tea', 'jam'], without brackets and with CSV's quotes in place of Python's."""
    text = LIST.sub(lambda found: (found[1] or "") + found[found.lastindex or 0], text)
    quoted = re.compile(r"(?m)(^|, *|(?<=\d):? +)'([^'\n]*)'(?= *(?:,|$))")
    return quoted.sub(lambda found: '{}"{}"'.format(found[1], found[2].replace('"', '""')), text)
