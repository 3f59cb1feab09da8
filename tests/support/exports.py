"""Campaigns to export, and readers for what comes out."""

import random
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from solo_gm.commands.replies import answer
from solo_gm.export.formats import Format
from solo_gm.export.source import Source
from solo_gm.export.writing import render

READABLE = [Format.MARKDOWN, Format.LONELOG, Format.HTML]
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def exported(campaign, kind, name="tale", sums=True):
    return "".join(render(Source(campaign, name, None, sums), kind))


def play(campaign, *lines):
    for line in lines:
        reply = answer(campaign, line)
        assert reply.ok, reply.lines
    return campaign


def wander(campaign, seed, turns):
    chooser = random.Random(seed)
    for _ in range(turns):
        campaign.play(chooser.choice(campaign.now.question.choices))
    return campaign


def rewrite(campaign, change):
    """From here on the journal gives `change(turn)`, a dict of fields, in each turn's place."""
    turns = campaign.journal.turns
    campaign.journal.turns = lambda *a, **k: (replace(t, **change(t)) for t in turns(*a, **k))


def markdown_tokens(text):
    """Those of the body, without the front matter."""
    return PARSER.parse(text.split("\n---\n", 1)[1])


def inline_text(token):
    return "".join(child.content or "\n" * (child.type == "softbreak") for child in token.children)


@dataclass
class Element:
    tag: str
    attributes: dict
    text: str = ""


@dataclass
class Page(HTMLParser):
    """Every element in order, each with all the text inside it. Tags must be balanced."""

    source: str
    elements: list = field(default_factory=list)

    def __post_init__(self):
        super().__init__()
        self.open = []
        self.feed(self.source)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        self.elements.append(Element(tag, dict(attributes)))
        if tag not in ("meta", "br", "input"):
            self.open.append(self.elements[-1])

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        for element in self.open[2:]:  # not the whole page over again
            element.text += data

    def all(self, tag, of_class=None):
        found = [each for each in self.elements if each.tag == tag]
        return [
            e for e in found if not of_class or of_class in e.attributes.get("class", "").split()
        ]
