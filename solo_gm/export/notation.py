"""Writes events in Lonelog's notation, and says what a rulebook supplies for its own.

A thread is closed by restating it. [E:] is not used: it is a counter in 1.6 and a milestone in 1.7.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from solo_gm.core.events import Facts
from solo_gm.core.text import capital, one_line
from solo_gm.export.fights import FightTracker
from solo_gm.rulebooks import registry

# The notation has no escapes, and a short log runs its symbols together on one line.
_SYMBOL = re.compile(
    r"""
    [\[\]|@] | (?<=[-=])> | (?<!\S)\?(?=\s*\w) | `(?=``) | %(?=%)
    | (?<=\bd): | (?<=\btbl): | (?<=\bgen): | \((?=\w+:)
    """,
    re.VERBOSE,
)
_IN_A_NAME = re.compile("[:>()]")
_FULL_WIDTH = 0xFEE0  # from an ASCII sign to its twin

_NAME_SLOTS = ("hero", "foe", "who", "clock", "name", "vow")


@dataclass(frozen=True)
class LineTemplate:
    """A line of notation, filled from an event. An event gets the first template that fits it."""

    event: str
    text: str
    when: Facts = field(default_factory=dict)  # facts that must match
    arithmetic: bool = False  # left out by --no-sums
    names: tuple[str, ...] = ()  # further slots that hold names


@dataclass(frozen=True)
class Notation:
    """How a rulebook's events are exported: the `NOTATION` of its `notation.py`.

    Without templates its arithmetic is kept as it was told; without a tracker it has no charts.
    """

    templates: Sequence[LineTemplate] = ()
    # The lines for an event's rolls, before its template's. The flag is false for --no-sums.
    rolls: Callable[[Facts, bool], list[str]] = lambda event, sums: []
    tracker: type[FightTracker] | None = None
    menu_events: Collection[str] = ()  # a turn with only these is no part of the story
    creation_events: Collection[str] = ()  # they tell of a new hero, so the answers need not
    story_options: Collection[str] = ()  # of the choices and fight moves that --no-sums keeps


def notation_of(system: str) -> Notation:
    module = registry.optional_part(system, "notation")
    return module.NOTATION if module else Notation()


_GOT_PAST = {"aim": "pass", "passed": True, "fighting": False}
_ATTITUDES = {-2: "hostile", -1: "cold", 0: "neutral", 1: "warm", 2: "friendly"}
_COMMON = (
    LineTemplate("clock_advanced", "=> [Clock:{clock} {filled}/{size}]"),
    LineTemplate("item_gained", "=> Gained {item}"),
    LineTemplate("item_lost", "=> Parted with {item}"),
    LineTemplate("deal_struck", "=> {who}: {kind}"),
    LineTemplate("lie_found_out", "=> A lie is found out: {who}"),
    LineTemplate("edge_earned", "=> An edge: {worth}"),
    LineTemplate("plan_settled", "", {"authored": True}),  # it is noted as that deed would be
    LineTemplate("plan_settled", "=> The plan gets past {target}", _GOT_PAST),
    LineTemplate("plan_settled", "=> The plan works", {"passed": True}),
    LineTemplate(
        "plan_settled", "=> The plan fails, and the way is still barred", {"barred": True}
    ),
    LineTemplate("plan_settled", "=> The plan fails"),
    LineTemplate("thing_changed", "=> {thing}: {how}", {"other": ""}),
    LineTemplate("thing_changed", "=> {thing}: tied to {other}", {"how": "tied"}),
    LineTemplate("thing_changed", "=> {thing}: {how} with {other}"),
    *(
        LineTemplate("attitude_changed", f"=> [N:{{who}}|attitude:{word}]", {"attitude": level})
        for level, word in _ATTITUDES.items()
    ),
    LineTemplate("way_scouted", "=> Scouted {place}"),
    LineTemplate("foe_spared", "=> Spared {foe}"),
    LineTemplate("parley_held", "=> Terms: truce", {"terms": "truce"}),
    LineTemplate("parley_held", "=> Terms: they yield", {"terms": "yield"}),
    LineTemplate("parley_held", "=> Terms: let by", {"terms": "passage"}),
    LineTemplate("parley_held", "=> Terms: surrender", {"terms": "surrender"}),
    LineTemplate("fight_ended", "=> Fight {fate}"),
    LineTemplate("remembered", "=> [N:{who}|tie:{kind}]"),
    LineTemplate("thread_added", "=> [N:{who}]", {"kind": "person"}),
    LineTemplate("thread_added", "=> [L:{who}]", {"kind": "place"}),
    LineTemplate("vow_sworn", "=> [Thread:{vow}|Open]"),
    LineTemplate("vow_moved", "=> [Track:{vow} {step}/{steps}]"),
    LineTemplate("vow_closed", "=> [Thread:{vow}|Abandoned]", {"status": "forsaken"}),
    LineTemplate("vow_closed", "=> The vow is {status} [Thread:{vow}|Closed]"),
    LineTemplate("own_clock_set", "=> [Clock:{clock} {filled}/{size}]"),
    LineTemplate("faction_moved", "=> [Clock:{faction} {step}/{steps}]", names=("faction",)),
    LineTemplate("scene_framed", "d: d10={roll} vs {tension} -> {result}", arithmetic=True),
    LineTemplate("thread_forgotten", "=> Out of the story: {who}"),
    LineTemplate("dice_rolled", "d: {expression}={total}", arithmetic=True),
)


def _widened(found: re.Match[str]) -> str:
    return chr(ord(found[0]) + _FULL_WIDTH)


def words(fact: object) -> str:
    """Escape text for a fence: what would be read as a symbol becomes its full-width twin."""
    return _SYMBOL.sub(_widened, one_line(str(fact)))


def name(fact: object) -> str:
    """Escape a name for a tag, where an arrow means a change."""
    return _IN_A_NAME.sub(_widened, words(str(fact).replace("→", ">")))


def notate(event: Facts, notation: Notation, sums: bool) -> list[str]:
    """The event's lines of notation: none if its type or its shape is not known."""
    try:
        rolls = _oracle_lines(event, sums) or notation.rolls(event, sums)
    except KeyError:
        return []
    lines = [*rolls, _from_template(event, (*notation.templates, *_COMMON), sums)]
    return [line for line in lines if line]


def _from_template(event: Facts, templates: Sequence[LineTemplate], sums: bool) -> str:
    for template in templates:
        if template.event != event["type"] or not template.when.items() <= event.items():
            continue
        slots = set(re.findall(r"\{(\w+)", template.text))
        if slots <= event.keys():
            if template.arithmetic and not sums:
                return ""
            names = (*_NAME_SLOTS, *template.names)
            return template.text.format_map({s: _escaped(event[s], s in names) for s in slots})
    return ""


def _escaped(fact: object, is_name: bool) -> int | str:
    if isinstance(fact, int):
        return fact
    return name(fact) if is_name else words(fact)


def _oracle_lines(event: Facts, sums: bool) -> list[str]:
    match event["type"]:
        case "oracle_answered":
            answer = "-> Yes" if event["yes"] else "-> No"
            if event["shade"]:
                answer += f", {words(event['shade'])}..."
            if sums and not event["repeated"]:
                return [f"d: d100={words(event['roll'])} vs {words(event['chance'])} {answer}"]
            return [answer]
        case "oracle_knew":
            return [f"-> {capital(words(event['answer'])) or 'No answer'}"]
        case "oracle_chose":
            return [f"-> {capital(words(event['chosen']))}"]
        case "oracle_hinted":
            return [f"tbl: Spark -> {words(event['spark'])}"]
        case "table_rolled":
            rolled = f" ({words(event['roll'])})" if sums else ""
            return [f"tbl: {words(event['table'])}{rolled} -> {words(event['text'])}"]
    return []
