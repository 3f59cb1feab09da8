"""Turns a turn's events into lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from zlib import crc32

from solo_gm.core.events import Facts
from solo_gm.core.streams import draw
from solo_gm.core.text import one_line, paragraphs
from solo_gm.narration.lines import Kind, Line, clock_face
from solo_gm.narration.moments import LINK, Moment, best_told, led_in, link, moment_of, names_in
from solo_gm.narration.templates import fill, slots
from solo_gm.narration.wording import Passage, Wording

Decks = dict[str, int]  # how many lines have been drawn from each passage, over the campaign
Fitting = list[tuple[int, Passage]]  # each with how specific it is

ALONE = "alone"  # marks the passages that are kept for a turn with no other story
_DRAWN, _MOMENTS = "drawn", "moments"
REST = 300  # lines that must be told before a passage that has run out starts again
OWN = 10  # an adventure's own passage counts as having this many more conditions


class Narrator:
    """Draws with its own counters, so that editing prose never changes a roll."""

    def __init__(
        self,
        wording: Wording,
        seed: int,
        decks: Decks,
        you: str,
        own: Wording | None = None,
        ambience: Facts | None = None,
    ) -> None:
        self.ambience = ambience or {}
        self.wording, self.own, self.seed, self.you = wording, own or {}, seed, you
        self.decks = dict(decks)
        self._has_said_enough = False  # of this round

    def narrate(self, events: Sequence[Facts]) -> list[Line]:
        """The lines for a turn: authored passages, and between them the sums and then the story."""
        lines: list[Line] = []
        for authored, group in groupby(events, key=lambda event: bool(_authored(event))):
            if authored:
                lines += [line for event in group for line in _authored(event)]
            else:
                lines += self._run([part for event in group for part in _parts(event)])
        if not (self._has_said_enough or any(line.kind is Kind.STORY for line in lines)):
            lines += self._last_resort(events)
            if self.decks.get(_MOMENTS) == 0:  # a round's first line counts, whatever it tells
                self.decks[_MOMENTS] = 1
        tips = [line for line in lines if line.kind is Kind.TIP]
        if not any(event["type"] == "adventure_ended" for event in events):
            # The question's lesson is the last event's and the most needed. Others can wait.
            for event in reversed(events):
                tips += self._lessons(event, if_urgent=bool(tips) and event["type"] != "question")
        return [line for line in lines if line.kind is not Kind.TIP] + tips

    def _run(self, events: list[Facts]) -> Iterator[Line]:
        sums, reasons = (
            [row for each in events for row in self._figures(each["type"], each, kind).splitlines()]
            for kind in (Kind.SUMS, Kind.WHY)
        )
        yield from (Line(Kind.SUMS, row) for row in sums)
        yield from (Line(Kind.WHY, row) for row in dict.fromkeys(reasons))
        paragraph: list[str] = []
        told: Counter[str] = Counter()
        last = ""
        fittings = [self._fitting(facts["type"], facts) for facts in events]
        moments, previous = self._moments(events, fittings), None
        if any(passage.opens_round for fitting in fittings for _, passage in fitting):
            self.decks[_MOMENTS] = 0
        pair = {each.place: each for each in best_told(moments, self.decks.get(_MOMENTS, 0))}
        if pair:
            self.decks[_MOMENTS] = self.decks.get(_MOMENTS, 0) + len(pair)
        self._has_said_enough |= bool(moments) and not pair
        untold = {each.place for each in moments} - pair.keys()
        for place, (facts, fitting) in enumerate(zip(events, fittings, strict=True)):
            moment = pair.get(place)
            lead = self._lead_in(link(previous, moment)) if previous and moment else ""
            count = told[facts["type"]]
            if place in untold or not (story := self._story(fitting, facts, count, lead)):
                continue
            previous = moment
            if paragraph and any(passage.new_paragraph for _, passage in fitting):
                yield Line(Kind.STORY, " ".join(paragraph))
                paragraph = []
            if paragraph and last == facts["type"] and paragraph[-1][-1] == story[0] == '"':
                story = f"{paragraph.pop()[:-1]} {story[1:]}"  # one speaker goes on
            last = facts["type"]
            told[last] += 1
            paragraph.append(story)
        if paragraph:
            yield Line(Kind.STORY, " ".join(paragraph))

    def _moments(self, events: list[Facts], fittings: list[Fitting]) -> list[Moment]:
        """The events that are moments, and that have a line left to tell."""
        found = [
            moment_of(place, events[place], [passage for _, passage in fitting])
            for place, fitting in enumerate(fittings)
        ]
        return [e for e in found if e and self._fresh_decks(fittings[e.place], events[e.place])]

    def _lead_in(self, facts: Facts) -> str:
        return self._story(self._fitting(LINK, facts), facts, 0)

    def _last_resort(self, events: Sequence[Facts]) -> list[Line]:
        """One line, about the first event that has one. A fight is never all arithmetic."""
        parts = [part for event in events for part in _parts(event)]
        worded = [(facts, self._fitting(facts["type"], facts | {ALONE: True})) for facts in parts]
        worded.sort(key=lambda pair: not any(passage.foremost for _, passage in pair[1]))
        for facts, fitting in worded:
            kept = [each for each in fitting if ALONE in each[1].when]
            if story := self._story(kept, facts, 0, plural=_plural(fitting)):
                return [Line(Kind.STORY, story)]
        return []

    def _lessons(self, event: Facts, if_urgent: bool) -> Iterator[Line]:
        """The event's lessons that have not been shown yet."""
        fitting = [passage for _, passage in self._fitting(event["type"], next(_parts(event)))]
        if if_urgent and not any(passage.urgent for passage in fitting):
            return
        for passage in fitting:
            if passage.lesson and (key := _key(passage.lesson)) not in self.decks:
                self.decks[key] = 1
                yield Line(Kind.TIP, one_line(passage.lesson))

    def _fitting(self, name: str, facts: Facts) -> Fitting:
        """The passages that fit, each with how specific it is, the most specific first."""
        facts = self.ambience | facts
        fitting = [
            (bonus + sum(-1 if fact in self.ambience else 1 for fact in passage.when), passage)
            for wording, bonus in ((self.own, OWN), (self.wording, 0))
            for passage in wording.get(name, [])
            if passage.fits(facts)
        ]
        return sorted(fitting, key=lambda pair: -pair[0])

    def _fresh_decks(self, fitting: Fitting, facts: Facts) -> list[tuple[int, str, list[str]]]:
        """The lists of lines that may be drawn from now, each with its rank and its key."""
        worded = [(rank, each) for rank, each in fitting if each.story is not None]
        preferred = [(rank, each) for rank, each in worded if not each.fallback]
        stories = [(rank, each.story) for rank, each in preferred or worded]
        if not stories or not stories[0][1] or any(each.silent for _, each in fitting):
            return []
        decks = [
            (rank, _key(deck[0]), deck)
            for rank, deck in stories
            if deck and slots("".join(deck)) <= facts.keys()
        ]
        if any(passage.needed for _, passage in fitting):
            return decks
        drawn = self.decks.get(_DRAWN, 0)
        return [each for each in decks if self.decks.get(f"{each[1]} rests", 0) <= drawn]

    def _story(
        self, fitting: Fitting, facts: Facts, told: int, lead: str = "", plural: Sequence[str] = ()
    ) -> str:
        """Draws a line of story from the passages that fit.

        No line comes again until every line that fits has been used as often, and rested.
        """
        if any(each.most is not None and told >= each.most for _, each in fitting):
            return ""
        if not (decks := self._fresh_decks(fitting, facts)):
            return ""
        drawn = self.decks.get(_DRAWN, 0)

        def precedence(entry: tuple[int, str, list[str]]) -> tuple[int, int]:
            # Chance can lift a passage over one that is a little more specific, for variety.
            rank, key, deck = entry
            return self.decks.get(key, 0) // len(deck), draw(self.seed, key, drawn) % 30 - 10 * rank

        _, key, deck = min(decks, key=precedence)
        place = self.decks.get(key, 0)
        self.decks |= {key: place + 1, _DRAWN: drawn + 1}
        if (place + 1) % len(deck) == 0:
            self.decks[f"{key} rests"] = drawn + REST
        shuffled = sorted(deck, key=lambda line: draw(self.seed, line, 0))
        line = shuffled[place % len(deck)]
        if lead:
            line = led_in(lead, line, names_in(facts, self.own))
        return one_line(fill(line, facts, self.you, lambda _: "", plural or _plural(fitting)))

    def _figures(self, name: str, facts: Facts, kind: Kind, nested: bool = False) -> str:
        def include(other: str) -> str:
            return "" if nested else self._figures(other, facts, kind, nested=True)

        fitting = self._fitting(name, facts)
        if kind is Kind.SUMS and any(passage.silent for _, passage in fitting):
            return ""
        for _, passage in fitting:
            template = passage.sums if kind is Kind.SUMS else passage.why
            if template is not None and slots(template) <= facts.keys():
                return fill(template, facts, "", include, _plural(fitting))
        return ""


def _plural(fitting: Fitting) -> list[str]:
    return [fact for _, passage in fitting for fact in passage.plural]


def _key(first_line: str) -> str:
    """Names a passage by its words, so that adding another beside it moves no counter."""
    return f"{crc32(first_line.encode()):x}"


def _parts(event: Facts) -> Iterator[Facts]:
    """The event with its nested facts laid flat, then each record that it lists."""
    nested = [value for value in event.values() if isinstance(value, dict)]
    yield {name: fact for facts in (*nested, event) for name, fact in facts.items()}
    for name, value in event.items():
        if isinstance(value, list):
            records = (each for each in value if isinstance(each, dict))
            yield from ({**record, "type": f"{event['type']}_{name}"} for record in records)


def _authored(event: Facts) -> list[Line]:
    match event["type"]:
        case "told":
            return [Line(Kind.STORY, text) for text in paragraphs(event["text"])]
        case "rumour_heard":
            return [Line(Kind.TITLE, event["title"]), Line(Kind.STORY, event["text"])]
        case "tip_given":
            return [Line(Kind.TIP, one_line(event["text"]))]
        case "scene_entered":
            clock = clock_face(event["clock"], event["filled"], event["size"])
            return [Line(Kind.HEADING, f"{event['name']}\t{clock}")]
        case "town_reached":
            return [Line(Kind.HEADING, f"{event['town']}\t")]
        case "adventure_began":
            return [Line(Kind.HEADING, f"{event['title'].upper()}\t{event['rulebook']}")]
        case "adventure_ended":
            verdict = "Success" if event["success"] else "Failure"
            return [Line(Kind.HEADING, f"Epilogue: {event['title']}\t{verdict}")]
    return []
