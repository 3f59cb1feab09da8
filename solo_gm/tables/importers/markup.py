"""Converting a cell's text from Markdown, HTML or plain typing into our notation."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote

from markdown_it import MarkdownIt

from solo_gm.core.text import one_line
from solo_gm.tables.importers.drafts import DraftLink, Text
from solo_gm.tables.notation import escaped
from solo_gm.tables.ranges import read_dice
from solo_gm.tables.table import MAX_CELL, table_id

Reader = Callable[[str], Text]
Linker = Callable[[str, str], str | DraftLink]  # from a link's label and where it points

INLINE = ("{", "}")

_BREAKS = "br|hr|p|div|li|ul|ol|dl|dd|dt|h[1-6]|table|caption|thead|tbody|tfoot|tr|td|th|blockquote"
_TAGS = (
    f"{_BREAKS}|a|b|i|u|s|em|strong|span|font|small|big|sub|sup|code|pre|mark|img|section|article|"
    "details|summary|center|colgroup|col|script|style|del|ins|abbr|cite|q|figure|figcaption|aside"
)
# Any other angle bracket is the author's own text, as in "<name> is < 5 feet away".
_NOT_A_TAG = re.compile(rf"<(?!/?(?:{_TAGS})(?:\s[^<>]*)?/?>|!--[^<>]*-->)", re.IGNORECASE)
_MARKED = re.compile(r"[*_`\[<&\\~=]")
_DICE_OR_LINK = re.compile(
    r"`dice(?:-mod)?:(?P<roller>[^`]{1,300})`(?: \(`[^`]{1,40}`\))?"
    r"|!?\[\[(?P<wiki>[^\[\]]{1,300})\]\]|\{(?P<braced>[^{}]{1,100})\}"
    r"|\[(?P<file>[^\[\]]{1,200}\.(?:txt|csv|tsv))\](?!\()"
)
_ROLLER_LINK = re.compile(
    r"(?P<times>[^\[\]]*?)d?(?:\[\[(?P<wiki>[^\[\]]+)\]\]|\[[^\[\]]*\]\((?P<path>[^()]+)\))"
    r"(?:\\?\|(?P<column>[^|]*))?"
)
_ROLLER_FLAGS = re.compile(
    r"\\?\|(?:(?:no)?(?:dice|form|render|paren)|avg|none|text\(.*\))(?=[\\|]|$)"
)
_HELD = "\ufdd0"  # a noncharacter, to stand for a part while the rest is read as Markdown


class LenientHtmlParser(HTMLParser):
    """An HTML parser that keeps any angle bracket that is not a known tag as text."""

    def read(self, html: str) -> None:
        self.feed(_NOT_A_TAG.sub("&lt;", html))
        self.close()


class _TextExtractor(LenientHtmlParser):
    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []
        self.hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self.hidden = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self.hidden = False
        if re.fullmatch(_BREAKS, tag):
            self.words.append("\0" if tag in ("li", "tr") else " ")

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.words.append(data)


def from_html(html: str) -> str:
    """The text of some HTML, with semicolons between list items."""
    if "<" not in html and "&" not in html:
        return html.strip()
    parser = _TextExtractor()
    parser.read(html)
    items = [item for part in "".join(parser.words).split("\0") if (item := one_line(part))]
    ended = [item if item[-1] in ".:;!?," else f"{item};" for item in items[:-1]]
    return " ".join(ended + items[-1:])


def note_link(label: str, target: str) -> str | DraftLink:
    """Make a link to a note, or to a heading or block in one. A URL gives only its label."""
    if re.match(r"[a-z][a-z0-9+.-]*:\S", target):
        return escaped(label or target)
    path, *inside = re.split(r"(?=[#^])", target.strip(), maxsplit=1)
    folder, _, note = path.rpartition("/")
    note = re.sub(r"(?i)\.(md|markdown|txt|csv|tsv|html)$", "", note)
    part = "".join(inside).split("#")[-1]
    anchors = [note_anchor(note, part)] + ([] if inside else [note_anchor("", note)])
    label = escaped(label or part.lstrip("^") or note)
    return DraftLink(tuple(anchors), label, target if note else "", folder=folder)


def note_anchor(note: str, part: str = "") -> str:
    """The anchor under which a note, or a heading or block in it, is indexed."""
    block_mark = "^" if part.startswith("^") else ""
    return f"note:{table_id(note)}#{block_mark}{table_id(part)}"


def _dice_or_link(match: re.Match[str]) -> str | DraftLink:
    """Convert one piece of marked dice, a wiki link or a Dice Roller link."""
    if match["file"] and isinstance(link := note_link("", match["file"]), DraftLink):
        return replace(link, label=escaped(match[0]), around=INLINE)
    inner = _ROLLER_FLAGS.sub("", "".join(filter(None, match.groups())).strip())
    if dice := read_dice(inner):
        return f"{{{dice}}}"
    if match["braced"]:
        anchors = (note_anchor("", inner), note_anchor(inner))
        return DraftLink(anchors, escaped(match[0]), match[0], INLINE)
    if match["wiki"]:
        target, _, label = inner.partition("|")
        return note_link(label, target.rstrip("\\"))
    if typed := _ROLLER_LINK.fullmatch(inner):
        target = (typed["wiki"] or unquote(typed["path"])).partition("|")[0]
        count, column = typed["times"].strip() or "1", (typed["column"] or "").strip()
        times = int(count) if count.isdecimal() else read_dice(count)
        if times and isinstance(link := note_link("", target), DraftLink):
            missing, around = (
                "|".join(filter(None, [target, column])),
                INLINE if times == 1 else None,
            )
            return replace(
                link, missing=missing, around=around, times=times, column=column, repeats=True
            )
    return DraftLink((), escaped(inner))


def from_plain(text: str) -> Text:
    """Convert plain text. Only marked dice and links change: {2d6}, [[2d6]], [[Table]]."""
    parts: Text = []
    text, position = text.strip(), 0
    for match in _DICE_OR_LINK.finditer(text):
        parts += [escaped(text[position : match.start()]), _dice_or_link(match)]
        position = match.end()
    return [*parts, escaped(text[position:])]


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")


def from_markdown(text: str, linker: Linker = note_link) -> Text:
    if not _MARKED.search(text):
        return from_plain(text)
    held: Text = []

    def hold(part: str | DraftLink) -> str:
        held.append(part)
        return f"{_HELD}{len(held) - 1}{_HELD}"

    text = _DICE_OR_LINK.sub(
        lambda match: hold(_dice_or_link(match)), text.replace(_HELD, "").strip()
    )
    text = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", text)  # 2*3 and 4*5 are sums, and not emphasis
    html: list[str] = []
    start, target = 0, ""
    for token in _markdown().parseInline(text)[0].children or []:
        if token.type == "link_open":
            start, target = len(html), unquote(str(token.attrs["href"]))
        elif token.type == "link_close":
            label = _restore_held(from_html("".join(html[start:])), held)
            html[start:] = [hold(linker(shown(label), target))]
        elif token.type == "html_inline":
            html.append(token.content)
        else:
            words = " " if token.type.endswith("break") else token.content
            html.append(words.replace("&", "&amp;").replace("<", "&lt;"))
    return _restore_held(from_html("".join(html)), held)


def _restore_held(text: str, held: Text) -> Text:
    pieces = re.split(rf"{_HELD}(\d{{1,5}}){_HELD}", text)
    return [held[int(each)] if at % 2 else escaped(each) for at, each in enumerate(pieces)]


def shown(text: Text) -> str:
    """The text as a reader would see it, with links as their labels and nothing rolled."""
    words = "".join(part if isinstance(part, str) else part.label for part in text)
    return one_line(re.sub(r"\{\{|\}\}|[{}]", lambda brace: brace[0][1:], words))


def plain(text: str, read: Reader) -> str:
    """A heading, a title or a roll without its markup."""
    return text if text.isalnum() else shown(read(text[:MAX_CELL]))
