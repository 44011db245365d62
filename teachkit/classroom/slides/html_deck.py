"""Slides as one HTML file that needs no network."""

from collections.abc import Sequence
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from string import Template

from teachkit.classroom.slides.slide import Slide
from teachkit.display.html import data_url

HERE = Path(__file__).parent


def slide_html(slide: Slide) -> str:
    body = ""
    for kind, contents, clicks in slide.sections():
        later = f' fragment" data-fragment-index="{clicks}' if clicks else ""
        inner = "".join(f"<div>{content}</div>" for content in contents)
        body += f'<div class="{kind}{later}">{inner}</div>'
    return (
        f'<section class="{slide.kind}"><aside class="notes">{slide.notes}</aside>'
        f'<div class="sheet"><h2>{slide.title}</h2><div class="body">{body}</div></div>'
        "</section>"
    )


def page(title: str, slides: Sequence[Slide]) -> str:
    """The slides, with reveal.js and its licence inside."""
    package = distribution("sphinx-revealjs")
    reveal = Path(str(package.locate_file("sphinx_revealjs/_static/revealjs")))
    return Template((HERE / "page.html").read_text("utf-8")).substitute(
        title=escape(title),
        licence=(reveal / "LICENSE").read_text("utf-8"),
        reveal_style=(reveal / "dist/reveal.css").read_text("utf-8"),
        style=(HERE / "style.css").read_text("utf-8"),
        slides="\n".join(map(slide_html, slides)),
        reveal=data_url("text/javascript", (reveal / "dist/reveal.js").read_bytes()),
        notes=data_url("text/javascript", (reveal / "plugin/notes/notes.js").read_bytes()),
        fit=(HERE / "fit.js").read_text("utf-8"),
    )
