"""Files that a widget hands to the browser: rules as a CSV file, and decks."""

import os
from collections.abc import Callable
from functools import partial

import ipywidgets as w

from teachkit.display.blocks import Block, Callout
from teachkit.display.html import data_url, to_html
from teachkit.display.palette import BAD, GOOD
from teachkit.display.words import plural
from teachkit.errors import InputError
from teachkit.patterns.rules import Rules
from teachkit.widgets.panel import Panel, button

MOST = 110_000  # rules in a link
DECKS = {"html": "HTML deck", "pptx": "PowerPoint"}


class Download(Panel):
    """A link that saves the rules through the browser, which replaces no file unasked."""

    def __init__(self, rules: Rules) -> None:
        self.words = f"{plural(len(rules), 'rule')}, as a CSV file that a spreadsheet opens."
        super().__init__([w.HTML(download_link(rules))], [])

    def scene(self) -> list[Block]:
        return [self.words]


def download_link(rules: Rules) -> str:
    """HTML that holds the whole file."""
    if len(rules) > MOST:
        why = f"A link contains up to {MOST:,} rules. Use rules.to_csv('rules.csv') for more."
        return to_html([Callout(why, BAD)])
    source = data_url("text/csv", rules.csv_bytes())
    colours = f"background:{GOOD.fill};color:{GOOD.ink}"
    style = f"{colours};padding:0.4em 0.9em;border-radius:4px;white-space:nowrap"
    return f'<a download="rules.csv" href="{source}" style="{style}">Download rules.csv</a>'


def download(rules: Rules) -> Download:
    """A link that saves the rules as a CSV file on the reader's computer."""
    if not isinstance(rules, Rules):
        raise InputError("download takes rules, such as tk.mine(baskets, 0.01).rules(0.5).")
    return Download(rules)


class DeckButtons(w.Box):  # type: ignore[misc]
    """`build` gives the bytes of a deck of one kind."""

    def __init__(self, build: Callable[[str], bytes]) -> None:
        self.build = build
        self.buttons = [
            button(label, partial(self.download, kind), icon="download")
            for kind, label in DECKS.items()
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
    source = data_url("application/octet-stream", content)
    done = f"sessionStorage.teachkit{os.urandom(6).hex()}"  # a reloaded page saves no second copy
    click = f"if (!{done}) {{ {done} = 1; this.parentNode.click() }}"
    trigger = f'<img hidden alt="" src="data:," onerror="{click}">'
    style = "text-decoration:underline"
    return f'<a download="{name}" href="{source}" style="{style}">{name}{trigger}</a>'
