"""Buttons that build a deck and hand it to the browser as a download."""

import os
from base64 import b64encode
from collections.abc import Callable
from functools import partial

import ipywidgets as w

from teachkit.display.blocks import Callout
from teachkit.display.html import to_html
from teachkit.display.palette import BAD
from teachkit.errors import InputError
from teachkit.widgets.panel import button

KINDS = {"html": "HTML deck", "pptx": "PowerPoint"}


class DeckButtons(w.Box):  # type: ignore[misc]
    """`build` gives the bytes of a deck of one kind."""

    def __init__(self, build: Callable[[str], bytes]) -> None:
        self.build = build
        self.buttons = [
            button(label, partial(self.download, kind), icon="download")
            for kind, label in KINDS.items()
        ]
        self.link = w.HTML()
        layout = {"flex_flow": "row wrap", "margin": "0 0 0 1.5em"}
        super().__init__([*self.buttons, self.link], layout=layout)

    def download(self, kind: str) -> None:
        self.link.value = "Building the deck…"
        try:
            self.link.value = saving_link(f"apriori.{kind}", self.build(kind))
        except (InputError, ImportError) as error:  # a browser downloads what a deck needs
            self.link.value = to_html([Callout(str(error), BAD)], live=True)

    def reset(self, enabled: bool) -> None:
        """The example has changed, so the last deck is out of date."""
        self.link.value = ""
        for each in self.buttons:
            each.disabled = not enabled


def saving_link(name: str, content: bytes) -> str:
    """A link that clicks itself, once. It stays for a browser that does not allow that."""
    source = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    done = f"sessionStorage.teachkit{os.urandom(6).hex()}"  # a reloaded page saves no second copy
    click = f"if (!{done}) {{ {done} = 1; this.parentNode.click() }}"
    trigger = f'<img hidden alt="" src="data:," onerror="{click}">'
    style = "text-decoration:underline"
    return f'<a download="{name}" href="{source}" style="{style}">{name}{trigger}</a>'
