"""A campaign as one web page that reads like a small book."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from solo_gm.core.questions import Panel
from solo_gm.core.text import counted, listing
from solo_gm.export import blocks
from solo_gm.export.charts import Chart
from solo_gm.export.fights import TALLIES, Tally
from solo_gm.export.maps import Map
from solo_gm.export.markdown import UNFOLDED
from solo_gm.export.source import Source, belongings, day, sheets
from solo_gm.export.story import story


@dataclass(frozen=True)
class ContentsEntry:
    """In the contents."""

    number: int
    title: str
    ending: blocks.EndingBlock | None = None


@dataclass(frozen=True)
class Sheets:
    heroes: list[Panel]
    carried: list[str]


def render(source: Source) -> Iterator[str]:
    templates = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"counted": counted, "listing": listing, "date": _date}
    style = files(__package__).joinpath("book.css").read_text(encoding="utf-8")
    return templates.get_template("book.html").generate(
        source=source,
        style=style,
        style_hash=b64encode(sha256(style.encode()).digest()).decode(),
        days=list(dict.fromkeys([day(source.opening), day(source.head)])),
        contents=_contents(source),
        pieces=(
            (type(piece).__name__.removesuffix("Block"), piece) for piece in illustrated(source)
        ),
        sheets=Sheets(sheets(source.now), belongings(source.now)),
        unfolded=UNFOLDED,
    )


def _date(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def _contents(source: Source) -> Iterator[ContentsEntry]:
    """A pass of its own, so that no chapter need be held in memory."""
    entry = ContentsEntry(0, "")
    for block in story(source):
        match block:
            case blocks.Chapter(number, title):
                entry = ContentsEntry(number, title)
            case blocks.EndingBlock():
                entry = replace(entry, ending=block)
            case blocks.Close():
                yield entry


def illustrated(source: Source) -> Iterator[blocks.Block | Chart | Map | Sheets]:
    """The story, with a chart after each fight, and the map and heroes after each adventure."""
    atlas, tally = Map(), None
    ended: list[Tally] = []  # their charts wait until the last blow has been told
    for block in story(source):
        if isinstance(block, blocks.Close) and tally:
            ended, tally = [*ended, tally], None
        if not isinstance(block, blocks.Prose | blocks.Title):
            yield from _charts(ended)
            ended = []
        match block:
            case blocks.Chapter():
                atlas = Map()
            case blocks.Sums(events=events):
                for event in events:
                    atlas.hear(event)
                    if event["type"] == "fight_began":
                        tally = TALLIES[source.rules.system]()
                    elif tally and event["type"] == "fight_ended":
                        tally.fate = event["fate"]
                        ended, tally = [*ended, tally], None
                    elif tally:
                        tally.hear(event)
            case blocks.TurnEnd(turn) if tally:
                game = source.campaign.position(turn).game
                # While real dice are awaited, the state is still as it was before the command.
                if game.rolling is None:
                    tally.see(game.party)
            case blocks.Close(turn):
                if atlas.places:
                    atlas.lay_out()
                    yield atlas
                if turn.number < source.head.number:
                    then = source.campaign.position(turn)
                    yield Sheets(sheets(then), belongings(then))
        yield block
    yield from _charts([tally] if tally else [])


def _charts(tallies: list[Tally]) -> Iterator[Chart]:
    """Backing away before the first blow leaves nothing to draw."""
    return (Chart(tally) for tally in tallies if tally.rounds and tally.series)
