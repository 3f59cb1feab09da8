"""A campaign as one web page that reads like a small book."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from solo_gm.core.questions import Panel
from solo_gm.core.text import capital, counted, listing
from solo_gm.engine.world import geography
from solo_gm.engine.world.atlas import TOWN, atlas
from solo_gm.export import blocks
from solo_gm.export.charts import Chart
from solo_gm.export.fights import FightTracker
from solo_gm.export.maps import Map
from solo_gm.export.markdown import UNFOLDED
from solo_gm.export.source import Source, belongings, day
from solo_gm.export.story import story


@dataclass(frozen=True)
class ContentsEntry:
    """A chapter's line in the table of contents."""

    number: int
    title: str
    ending: blocks.EndingBlock | None = None


@dataclass(frozen=True)
class Sheets:
    """The heroes' sheets, and what they carry."""

    kind = "sheets"
    heroes: list[Panel]
    carried: list[str]


@dataclass(frozen=True)
class CountryMap:
    drawn: Map
    known: dict[str, list[geography.KnownPlace]]  # by the name of their country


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
        pieces=illustrated(source),
        sheets=Sheets(source.sheets(source.now), belongings(source.now)),
        country=_country(source),
        unfolded=UNFOLDED,
    )


def _country(source: Source) -> CountryMap | None:
    """The campaign's map, once the heroes have been anywhere on it."""
    stage, drawn, known = source.now.stage, Map(), {}
    drawn.add(TOWN, source.rules.town, [])
    for key, region in atlas(source.rules.system).countries.items():
        drawn.add(key, region.name, region.joins)
        if places := geography.places_in(stage, key):
            known[capital(region.name)] = places
    if not known:
        return None
    drawn.lay_out()
    return CountryMap(drawn, known)


def _date(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def _contents(source: Source) -> Iterator[ContentsEntry]:
    """List the chapters, in a pass of its own so that none need be held in memory."""
    entry = ContentsEntry(0, "")
    for block in story(source):
        match block:
            case blocks.Chapter(number, title):
                entry = ContentsEntry(number, title)
            case blocks.EndingBlock():
                entry = replace(entry, ending=block)
            case blocks.ChapterEnd():
                yield entry


def illustrated(source: Source) -> Iterator[blocks.Block | Chart | Map | Sheets]:
    """The story, with a chart after each fight, and the map and heroes after each adventure."""
    adventure_map, tracker = Map(), None
    ended: list[FightTracker] = []  # their charts wait until the last blow has been told
    for block in story(source):
        if isinstance(block, blocks.ChapterEnd) and tracker:
            ended, tracker = [*ended, tracker], None
        if not isinstance(block, blocks.Prose | blocks.Title):
            yield from _charts(ended)
            ended = []
        match block:
            case blocks.Chapter():
                adventure_map = Map()
            case blocks.Sums(events=events):
                for event in events:
                    adventure_map.read_event(event)
                    if event["type"] == "fight_began" and source.notation.tracker:
                        tracker = source.notation.tracker()
                    elif tracker and event["type"] == "fight_ended":
                        tracker.fate = event["fate"]
                        ended, tracker = [*ended, tracker], None
                    elif tracker:
                        tracker.read_event(event)
            case blocks.TurnEnd(turn) if tracker:
                game = source.campaign.position(turn).game
                # While real dice are awaited, the state is still as it was before the command.
                if game.rolling is None:
                    tracker.read_state(game.party)
            case blocks.ChapterEnd(turn):
                if adventure_map.places:
                    adventure_map.lay_out()
                    yield adventure_map
                if turn.number < source.head.number:
                    then = source.campaign.position(turn)
                    yield Sheets(source.sheets(then), belongings(then))
        yield block
    yield from _charts([tracker] if tracker else [])


def _charts(trackers: list[FightTracker]) -> Iterator[Chart]:
    """A chart for each fight, except one that was left before its first round."""
    return (Chart(tracker) for tracker in trackers if tracker.rounds and tracker.series)
