"""Blocks as HTML.

JupyterLab strips style sheets and inline SVG from a notebook that it does not trust, so styles
are attributes and stored drawings are images. Text takes the page's colour, to suit any theme.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

from teachkit.display import blocks as b
from teachkit.display.palette import LIT
from teachkit.display.text import visible

RULE = "1px solid rgba(128,128,128,0.35)"
QUIET = "opacity:0.8;font-size:0.9em"
BESIDE = "display:inline-block;vertical-align:top"
SHORT_SET = re.compile(r"\{[^{}<]{1,12}, [^{}<]{1,12}\}")  # a line never breaks inside {A, B}


def to_html(blocks: Iterable[b.Block], live: bool = False) -> str:
    """The blocks in one element. Its class stops MathJax from reading $5 or $6 as a formula.

    A `live` page, in a widget, has its drawings inline: an image would blink at each repaint.
    """
    size = 1.24 if live else 1.15  # a widget's own type is smaller than a notebook's
    style = f"font-size:{size}em;line-height:1.45;overflow-wrap:break-word"
    return f'<div class="teachkit mathjax_ignore" style="{style}">{stack(blocks, live)}</div>'


def stack(blocks: Iterable[b.Block], live: bool) -> str:
    return "\n".join(block_html(block, live) for block in blocks)


def inline(text: str) -> str:
    """A block's string as HTML."""
    return escape(visible(text))


def paragraph(text: str, style: str = "") -> str:
    words = SHORT_SET.sub(r'<span style="white-space:nowrap">\g<0></span>', inline(text))
    return f'<div style="margin:0.4em 0;max-width:54em;{style}">{words}</div>'


def block_html(block: b.Block, live: bool) -> str:
    match block:
        case str():
            return paragraph(block)
        case b.Heading(text):
            return paragraph(text, "font-weight:bold;font-size:1.15em;margin-top:0.9em")
        case b.Note(text):
            return paragraph(text, QUIET)
        case b.Callout(text, tone):
            colours = f"border-left:5px solid {tone.line};background-color:{tone.tint}"
            return paragraph(text, f"padding:0.45em 0.8em;{colours}")
        case b.Table():
            if live and len(block.pieces()) > 3:
                return f'<div style="max-height:29em;overflow:auto">{table_html(block)}</div>'
            return table_html(block)
        case b.Key(pairs):
            entry = '<span style="display:inline-block;margin-right:1.1em"><b>{}</b> {}</span>'
            entries = " ".join(entry.format(inline(label), inline(name)) for label, name in pairs)
            return f'<div style="margin:0.3em 0">{entries}</div>'
        case b.Flow(parts):
            return flow_html(parts)
        case b.Drawing():
            return drawing_html(block, live)
        case b.Fold(title, blocks):
            summary = f'<summary style="cursor:pointer;font-weight:bold">{inline(title)}</summary>'
            return f'<details style="margin:0.4em 0">{summary}{stack(blocks, live)}</details>'
        case b.Columns(stacks):
            style = f"{BESIDE};margin-right:1.2em;max-width:100%"
            inner = "".join(f'<div style="{style}">{stack(each, live)}</div>' for each in stacks)
            return f'<div class="teachkit-columns">{inner}</div>' if live else inner


def drawing_html(drawing: b.Drawing, live: bool) -> str:
    alt = escape(visible(drawing.alt))
    style = f"display:block;margin:0.4em 0;width:{drawing.width / 16:.1f}em;max-width:100%"
    if live:
        svg = drawing.svg.replace("<svg ", '<svg style="width:100%;height:auto" ', 1)
        return f'<div role="img" aria-label="{alt}" style="{style}">{svg}</div>'
    source = data_url("image/svg+xml", drawing.svg.encode())
    return f'<img alt="{alt}" src="{source}" style="{style}">'


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def png_html(encoded: str, alt: str, width: int) -> str:
    """A PNG, given in base 64. JupyterLab reads its alt text only from HTML."""
    return f'<img alt="{escape(alt)}" width="{width}" src="data:image/png;base64,{encoded}">'


def flow_html(parts: Sequence[b.Table | b.Arrow | str]) -> str:
    """Each arrow stays beside what it points at. A line that is too long breaks before an arrow."""
    groups, arrow = [], ""
    cell = '<div style="display:table-cell;vertical-align:middle">{}</div>'.format
    for part in parts:
        if isinstance(part, b.Arrow):
            arrow = cell(arrow_html(part))
            continue
        target = table_html(part, boxed=True) if isinstance(part, b.Table) else paragraph(part)
        style = "display:inline-table;vertical-align:middle"
        groups.append(f'<div style="{style}">{arrow}{cell(target)}</div>')
    return f'<div style="padding:0.2em 0;border-bottom:{RULE}">{"".join(groups)}</div>'


def arrow_html(arrow: b.Arrow) -> str:
    """The words above a shaft with a head. Both are borders, so they take the text's colour."""
    words = "<br>".join(map(inline, arrow.lines))
    shaft = '<div style="border-top:2px solid;margin:0.2em 0.5em 0 0"></div>'
    sides = "border-top:0.35em solid transparent;border-bottom:0.35em solid transparent"
    head = f'<div style="width:0;margin:-0.42em 0 0 auto;border-left:0.7em solid;{sides}"></div>'
    style = "margin:0 0.7em 0 0.3em;min-width:3em;text-align:center;white-space:nowrap"
    return f'<div style="{style};font-size:0.9em;line-height:1.25">{words}{shaft}{head}</div>'


def table_html(table: b.Table, boxed: bool = False) -> str:
    """A `boxed` table has a frame and less space, as part of a figure."""
    title = paragraph(table.title, "font-weight:bold;margin-bottom:0") if table.title else ""
    footnote = paragraph(table.footnote, QUIET) if table.footnote else ""
    grids = [grid_html(piece, boxed) for piece in table.pieces()]
    if table.wrap or boxed:
        gap = 0.4 if boxed else 1.2
        grids = [f'<div style="{BESIDE};margin-right:{gap}em">{grid}</div>' for grid in grids]
    return f"{title}{''.join(grids)}{footnote}"


def grid_html(table: b.Table, boxed: bool) -> str:
    padding = "0.05em 0.45em" if boxed or table.wrap else "0.2em 0.6em"
    top = "border-bottom:2px solid gray"
    if table.tone:
        top = f"background-color:{table.tone.fill};color:{table.tone.ink}"
    elif boxed:
        top = "background-color:rgba(128,128,128,0.2)"
    sides = ["right" if letter == "r" else "left" for letter in table.align]
    looks = [f"padding:{padding};text-align:{side}" for side in sides]
    header = row_html(map(inline, table.header), looks, "th", top)
    rows, lined = [], table.lined
    for number, row in enumerate(table.rows):
        cells, style = list(map(cell_html, row)), f"border-bottom:{RULE};"
        if number in table.lit:
            style += f"background-color:{LIT.fill};color:{LIT.ink};font-weight:bold"
        if tone := table.struck.get(number):
            style += f"background-color:{tone.tint}"
            if number in lined:
                cells[0] = f'<s style="text-decoration-color:{tone.line}">{cells[0]}</s>'
        rows.append(row_html(cells, looks, "td", style))
    style = "border-collapse:collapse;table-layout:auto;margin:0.2em 0 0.6em 0;font-size:1em"
    if boxed:
        style += f";border:2px solid {table.tone.line if table.tone else 'gray'}"
    body = "\n".join(rows)
    return f'<table style="{style}"><thead>{header}</thead>\n<tbody>{body}</tbody></table>'


def row_html(cells: Iterable[str], looks: list[str], tag: str, style: str) -> str:
    inner = "".join([f'<{tag} style="{look}">{cell}</{tag}>' for cell, look in zip(cells, looks)])
    return f'<tr style="background-color:transparent;{style}">{inner}</tr>'


def cell_html(cell: b.Cell) -> str:
    if isinstance(cell, str):
        return inline(cell)
    tone = cell.tone
    colours = f"background-color:{tone.fill};color:{tone.ink};border:1px solid {tone.line}"
    style = f"padding:0 0.45em;border-radius:4px;white-space:nowrap;{colours}"
    return f'<span style="{style}">{tone.mark} {inline(cell.text)}</span>'
