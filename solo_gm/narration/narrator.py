"""Turns a turn's events into lines."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from solo_gm.core.events import Facts
from solo_gm.core.streams import draw
from solo_gm.core.text import one_line, paragraphs
from solo_gm.narration.lines import Kind, Line, clock_face
from solo_gm.narration.templates import fill, slots
from solo_gm.oracle.wording import Passage, Wording

Decks = dict[str, int]  # how many lines have been drawn from each passage, over the campaign

_RUN = (Kind.SUMS, Kind.STORY, Kind.WHY, Kind.TIP)


class Narrator:
    """Draws with its own counters, so that editing prose never changes a roll."""

    def __init__(self, wording: Wording, seed: int, decks: Decks, you: str) -> None:
        self.wording, self.seed, self.you = wording, seed, you
        self.decks = dict(decks)

    def narrate(self, events: Iterable[Facts]) -> list[Line]:
        """Between the adventure's own passages come the sums, then one paragraph of story."""
        lines: list[Line] = []
        for authored, group in groupby(events, key=lambda event: bool(_authored(event))):
            if authored:
                lines += [line for event in group for line in _authored(event)]
                continue
            run = [line for event in group for part in _parts(event) for line in self._word(part)]
            story = " ".join(line.text for line in run if line.kind is Kind.STORY)
            run = [line for line in run if line.kind is not Kind.STORY]
            run += [Line(Kind.STORY, story)] if story else []
            lines += sorted(run, key=lambda line: _RUN.index(line.kind))
        return lines

    def _word(self, facts: Facts) -> Iterator[Line]:
        name = facts["type"]
        if story := self._story(name, facts):
            yield Line(Kind.STORY, story)
        for kind in (Kind.SUMS, Kind.WHY):
            for row in self._figures(name, facts, kind).splitlines():
                yield Line(kind, row)
        for key, passage in self._fitting(name, facts):
            if passage.lesson and f"{key}!" not in self.decks:
                self.decks[f"{key}!"] = 1
                yield Line(Kind.TIP, one_line(passage.lesson))

    def _fitting(self, name: str, facts: Facts) -> list[tuple[str, Passage]]:
        """The most specific first; of two alike, the later, so that an adventure's own wins."""
        passages = enumerate(self.wording.get(name, []))
        ranked = sorted(passages, key=lambda pair: (len(pair[1].when), pair[0]), reverse=True)
        return [(f"{name}{place}", each) for place, each in ranked if each.fits(facts)]

    def _story(self, name: str, facts: Facts) -> str:
        """No line comes again until every line that fits has been used as often."""
        decks = [(key, p.story) for key, p in self._fitting(name, facts) if p.story is not None]
        if not decks or not decks[0][1]:
            return ""
        usable = [
            (key, deck) for key, deck in decks if deck and slots("".join(deck)) <= facts.keys()
        ]
        if not usable:
            return ""
        key, deck = min(usable, key=lambda pair: self.decks.get(pair[0], 0) // len(pair[1]))
        drawn = self.decks.get(key, 0)
        self.decks[key] = drawn + 1
        shuffled = sorted(range(len(deck)), key=lambda place: draw(self.seed, key, place))
        return one_line(fill(deck[shuffled[drawn % len(deck)]], facts, self.you, lambda _: ""))

    def _figures(self, name: str, facts: Facts, kind: Kind, nested: bool = False) -> str:
        def include(other: str) -> str:
            return "" if nested else self._figures(other, facts, kind, nested=True)

        for _, passage in self._fitting(name, facts):
            template = passage.sums if kind is Kind.SUMS else passage.why
            if template is not None and slots(template) <= facts.keys():
                return fill(template, facts, "", include)
        return ""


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
        case "tip_given":
            return [Line(Kind.TIP, one_line(event["text"]))]
        case "scene_entered":
            clock = clock_face(event["clock"], event["filled"], event["size"])
            return [Line(Kind.HEADING, f"{event['name']}\t{clock}")]
        case "adventure_began":
            return [Line(Kind.HEADING, f"{event['title'].upper()}\t{event['rulebook']}")]
        case "adventure_ended":
            verdict = "Success" if event["success"] else "Failure"
            return [Line(Kind.HEADING, f"Epilogue: {event['title']}\t{verdict}")]
    return []
