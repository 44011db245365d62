"""A notebook's cells and stored outputs, cut into slides. docs/slides.md gives the rules."""

import re
from collections.abc import Iterator
from html import escape, unescape
from mimetypes import guess_type
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from teachkit.classroom.slides.from_trace import BREAK
from teachkit.classroom.slides.slide import Slide
from teachkit.display.html import block_html, data_url
from teachkit.errors import InputError
from teachkit.widgets.panel import STILL

SHOW = "# show\n"  # a code cell that starts with this line is put on the slide
PICTURE = re.compile(r"""(<img\b[^>]*?\ssrc=)(["'])(?!data:)(.*?)\2""")


def coloured(code: str, language: str, _: str) -> str:
    formatter = HtmlFormatter(nowrap=True, noclasses=True)
    return highlight(code, PythonLexer(), formatter) if language == "python" else ""


def formula(latex: str, options: dict[str, Any]) -> str:
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception as error:  # latex2mathml's errors share no class
        raise InputError(f"The formula ${latex}$ cannot be read. Check its braces.") from error


MARKDOWN = MarkdownIt("commonmark", {"highlight": coloured}).enable("table")
MARKDOWN.use(
    dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True, renderer=formula
)


class Deck:
    """Slides, growing a cell at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.slides = folder, [Slide()]
        self.attachments: dict[str, dict[str, str]] = {}
        self.heading = ""  # of the steps being added

    def add(self, kind: str, content: str) -> None:
        if self.slides[-1].kind == "step":
            self.slides.append(Slide(self.slides[-1].title))
        self.slides[-1].parts.append((kind, PICTURE.sub(self.embed, content)))

    def add_cell(self, cell: Any) -> None:
        self.attachments = cell.get("attachments", {})
        role = cell.metadata.get("slideshow", {}).get("slide_type")
        if role == "skip" or not cell.source.strip():
            return
        if role in ("slide", "subslide"):
            self.slides.append(Slide())
        elif role == "fragment":
            self.add("pause", "")
        if cell.cell_type == "markdown":
            if role == "notes":
                self.slides[-1].notes += MARKDOWN.render(cell.source.removeprefix("Notes:"))
            else:
                self.add_markdown(cell.source)
        elif cell.cell_type == "code":
            if not cell.execution_count or any(o.output_type == "error" for o in cell.outputs):
                raise InputError("It has failed or has not been run. Run all cells, then save.")
            if cell.source.startswith(SHOW):
                self.add_markdown(f"````python\n{cell.source.removeprefix(SHOW)}\n````")
            for output in cell.outputs:
                self.add_output(output)

    def add_markdown(self, text: str) -> None:
        """A heading starts a slide, a quote asks the class, and "Notes:" starts the notes."""
        notes = False
        for tokens in top_blocks(text):
            html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
            if tokens[0].tag in ("h1", "h2"):
                title = MARKDOWN.renderer.render(tokens[1:-1], MARKDOWN.options, {})
                self.slides.append(Slide(title, "cover" if tokens[0].tag == "h1" else "plain"))
                notes = False
            elif notes or html.startswith("<p>Notes:"):
                notes = True
                self.slides[-1].notes += html.replace("<p>Notes:", "<p>")
            else:
                self.add("output" if html.startswith(("<table", "<p><img")) else "prose", html)
                if tokens[0].tag == "blockquote":
                    self.add("pause", "")

    def add_output(self, output: Any) -> None:
        data, about = output.get("data", {}), output.get("metadata", {})
        if "spare_still" in about:
            return
        if "step" in about:
            self.add_step(data["text/html"], **about["step"])
        elif "text/html" in data and "image/png" not in data:
            self.add("output", data["text/html"].replace(block_html(STILL, False), ""))
        elif "source" in about.get("text/markdown", {}):  # a slide needs no frame to scroll in
            self.add_markdown(f"````python\n{data['text/plain']}\n````")
        elif text := data.get("text/markdown") or data.get("text/latex"):
            self.add_markdown(text)
        elif kind := next((kind for kind in data if kind.startswith("image/")), None):
            width = about.get(kind, {}).get("width", 640) / 16
            alt, source = escape(data.get("text/plain", "")), stored_url(kind, data[kind])
            self.add("output", f'<img alt="{alt}" src="{source}" style="width:{width}em">')
        elif output.get("name") != "stderr":
            self.add(
                "output", f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"
            )

    def add_step(self, html: str, title: str, notes: str) -> None:
        """Steps that come straight after a heading take it, and the first takes its notes."""
        last = self.slides[-1]
        if last.kind == "plain" and not last.parts:
            self.heading, notes = last.title, self.slides.pop().notes + notes
        elif last.kind != "step":
            self.heading = ""
        parts = list(zip(["prose", "output"], html.split(BREAK)))
        self.slides.append(Slide(self.heading or title, "step", parts, notes))

    def embed(self, picture: re.Match[str]) -> str:
        """A picture that is attached to the cell or kept in a file, put into the page itself."""
        name = unquote(unescape(picture[3]))
        if attached := self.attachments.get(name.removeprefix("attachment:")):
            return f'{picture[1]}"{stored_url(*next(iter(attached.items())))}"'
        path, kind = self.folder / name, guess_type(name)[0] or ""
        if not (kind.startswith("image/") and path.is_file()):
            raise InputError(f"{name} is no picture file. Save the picture beside the notebook.")
        return f'{picture[1]}"{data_url(kind, path.read_bytes())}"'


def stored_url(kind: str, content: str) -> str:
    """A notebook stores SVG as text, and other pictures in base64."""
    return data_url(kind, content.encode()) if "svg" in kind else f"data:{kind};base64,{content}"


def top_blocks(text: str) -> Iterator[list[Any]]:
    """The tokens of each paragraph, heading, list and so on."""
    block = []
    for token in MARKDOWN.parse(text):
        block.append(token)
        if token.level == 0 and token.nesting < 1:
            yield block
            block = []


def read_deck(path: Path) -> list[Slide]:
    """The slides of a notebook. Nothing is run."""
    try:
        cells = nbformat.reads(path.read_text("utf-8-sig"), as_version=4).cells
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"Cannot read {path}. Give the name of a saved .ipynb file.") from error
    deck = Deck(path.parent)
    for number, cell in enumerate(cells, 1):
        try:
            deck.add_cell(cell)
        except InputError as error:
            raise InputError(f"{path.name}, cell {number}: {error}") from error
    if not (slides := [slide for slide in deck.slides if slide.title or slide.parts]):
        raise InputError(f"{path.name} has nothing to show. Start a slide with '## A title'.")
    return slides
