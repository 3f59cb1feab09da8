"""A campaign's turns as a story: what a reader wants of them, in chapters and scenes."""

from collections.abc import Iterator

from solo_gm.core.actions import ActionKind as Do
from solo_gm.core.actions import Addition
from solo_gm.core.events import Facts
from solo_gm.core.text import capital, listing, one_line, paragraphs
from solo_gm.export import blocks
from solo_gm.export.blocks import Block
from solo_gm.export.deeds import DeedTracker, ToldDeed
from solo_gm.export.source import Source, day
from solo_gm.journal.journal import StoredTurn
from solo_gm.narration.lines import Kind, Line

# A turn with nothing else in it only moved between menus.
_MENU_EVENTS = {"stall_left", "leave_taken", "setting_changed", "tip_given"}
# A plan is told when it is carried out, and not at all if it is dropped.
_UNDECIDED = {"plan_ruled", "plan_dropped"}
_ASKED = ("oracle_answered", "oracle_knew", "oracle_hinted", "oracle_chose")
_NAMED_BY = {
    "adventure_began": "title",
    "adventure_ended": "title",
    "scene_entered": "name",
    "town_reached": "town",
}
_OWN_PROSE = ("scene_framed", "established")  # their text is the player's
_OF_THE_RULES = (Do.ATTACK, Do.DEFEND, Do.USE, Do.DECLINE)
_ADDED = {"person": "Somebody of my own", "place": "A place of my own"}
_STORY = (Kind.STORY, Kind.RETOLD, Kind.TITLE)
_MOST_HELD = 8  # blocks that may wait behind a heading, to see whether it is needed


def story(source: Source) -> Iterator[Block]:
    """The campaign's blocks in order, with one turn in memory at a time."""
    return _without_empty_scenes(_Teller(source).tell())


class _Teller:
    """Turns each stored turn into blocks."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.menu_events = {*_MENU_EVENTS, *_UNDECIDED, *source.notation.menu_events}
        self.chapters = self.session = 0
        self.in_chapter = self.fighting = False
        self.deeds = DeedTracker()

    def tell(self) -> Iterator[Block]:
        previous = self.source.opening
        for turn in self.source.turns():
            types = {event["type"] for event in turn.events}
            afresh = _kind(turn) is Do.RESTART
            if self.in_chapter and (afresh or types & {"town_reached", "adventure_began"}):
                self.in_chapter = False
                yield blocks.ChapterEnd(previous)
            if turn.session != self.session:
                self.session = turn.session
                yield blocks.SessionBlock(turn.session, day(turn))
            if afresh or not turn.number:
                yield blocks.Interlude("New heroes" if afresh else "Prologue")
            yield from self._with_its_prose(turn, list(self._turn(turn, types)))
            for event in turn.events:
                if event["type"] in ("fight_began", "fight_ended"):
                    self.fighting = event["type"] == "fight_began"
            yield blocks.TurnEnd(turn)
            previous = turn
        if self.in_chapter:
            yield blocks.ChapterEnd(previous)

    def _with_its_prose(self, turn: StoredTurn, told: list[Block]) -> list[Block]:
        """A model's prose is in the book, even if the rest of its turn is not."""
        prose = [_by_a_model(line) for line in turn.as_told if line.kind is Kind.RETOLD]
        return told + [each for each in prose if each not in told]

    def _turn(self, turn: StoredTurn, types: set[str]) -> Iterator[Block]:
        uneventful = types <= self.menu_events
        deed = self.deeds.of(turn, uneventful)
        if types == {"note_written"}:
            notes = (event["note"] for event in turn.events if event["type"] == "note_written")
            yield from (blocks.Note(paragraphs(note)) for note in notes)
            return
        added = next((each for each in turn.events if each["type"] == "thread_added"), None)
        if added and not self.source.sums and "vow_sworn" not in types:
            yield blocks.Note([_addition(added, turn)])
            yield blocks.Sums(turn.events, [])
            return
        if (uneventful and not deed) or (types == {"dice_rolled"} and not self.source.sums):
            return
        if asked := next((event for event in turn.events if event["type"] in _ASKED), None):
            question = deed.text if deed and deed.own else capital(one_line(asked["question"]))
            yield blocks.QuestionBlock(question, _words(asked.get("odds")))
        elif deed and self._is_told(turn, types, deed):
            yield blocks.ActionBlock(deed.text, _kind(turn) in (Do.GO, Do.TRAVEL))
        for event in turn.events:
            if event["type"] == "overruled":
                yield blocks.Overruling(*(_words(event[key]) for key in ("what", "was", "now")))
        if types != {"overruled"}:
            for events, lines in _passages(turn):
                yield from self._passage(turn, events, lines)

    def _is_told(self, turn: StoredTurn, types: set[str], deed: ToldDeed) -> bool:
        """Whether to show the deed: not if a heading or the prose is about to say it all."""
        kind = _kind(turn)
        if kind is Do.CLOSE_VOW and deed.action.text:  # the closing line is told as prose
            return False
        if kind in (Do.FRAME, Do.ESTABLISH, Do.END_SCENE, Do.VOW) or deed.own:
            return kind not in (Do.FRAME, Do.ESTABLISH, Do.END_SCENE) and deed.own
        # Rounds and advancement are arithmetic too, and the prose that follows tells what they did.
        answer = kind in (Do.CHOOSE, Do.ANSWER)
        arithmetic = answer or (self.fighting and deed.action.kind in _OF_THE_RULES)
        kept = deed.action.option in self.source.notation.story_options
        if arithmetic and not kept and not (self.source.sums and self.fighting):
            return False
        made = answer and types & {*self.source.notation.creation_events, "adventure_began"}
        headed = kind in (Do.BEGIN, Do.RESTART) or (kind is Do.GO and "town_reached" in types)
        return not (made or headed)

    def _passage(self, turn: StoredTurn, events: list[Facts], lines: list[Line]) -> Iterator[Block]:
        if events and events[0]["type"] in _NAMED_BY:
            yield self._heading(turn, events[0])
        headings = [capital(_words(e["name"])) for e in turn.events if e["type"] == "scene_entered"]
        own = (capital(_words(e["text"])) for e in events if e["type"] in _OWN_PROSE)
        yield from (blocks.Prose(each) for each in own if each.rstrip(".") not in headings)
        made = [e["hero"] for e in events if e["type"] in self.source.notation.creation_events]
        if made and self.chapters:
            # The prose calls a hero "you", and the title page cannot say where each comes in.
            yield blocks.Prose(f"Here the story takes up {listing([*map(one_line, made)])}.")
        if [event["type"] for event in events] == ["scene_entered", "bearings_taken"]:
            lines = []  # they are for finding the way, and a reader has the heading
        kept = (*_STORY, Kind.SUMS) if self.source.sums else _STORY
        lines = [line for line in lines if line.kind in kept and one_line(line.text)]
        last_words = tuple(_words(e["note"]) for e in events if e["type"] == "note_written")
        lines = [line for line in lines if not one_line(line.text).endswith(last_words)]
        rows = [_cells(line) for line in lines if line.kind is Kind.SUMS]
        first = next((line for line in lines if line.kind is Kind.SUMS), None)
        # With no arithmetic, events still stand where it would: after a passage, before narration.
        leading = first is None and not (events and events[0]["type"] == "told")
        if leading:
            yield blocks.Sums(events, [])
        for line in lines:
            if line is first:
                yield blocks.Sums(events, rows)
            elif line.kind is Kind.TITLE:
                yield blocks.Title(one_line(line.text))
            elif line.kind is Kind.STORY:
                yield from map(blocks.Prose, paragraphs(line.text))
            elif line.kind is Kind.RETOLD:
                yield _by_a_model(line)
        if first is None and not leading:
            yield blocks.Sums(events, [])
        has_story = any(line.kind is Kind.STORY for line in lines)
        yield from map(blocks.Prose, filter(None, (self._given(e, has_story) for e in events)))

    def _given(self, event: Facts, has_story: bool) -> str:
        """What became of a vow, and what the oracle or a table gave if no kept line shows it."""
        shown = self.source.sums and not event.get("repeated")
        match event:
            case {"type": "note_written", "note": last_word}:
                said = capital(_words(last_word))
                return f"{said}." if said[-1:].isalnum() else said
            case {"type": "vow_sworn", "vow": vow}:
                return f"A vow is sworn: {_words(vow)}."
            case {"type": "vow_moved", "vow": vow, "setback": False, "achieved": False} if (
                not shown
            ):
                return f"The vow is a step nearer: {_words(vow)}."
            case {"type": "vow_closed", "vow": vow, "status": status}:
                return f"The vow is {_words(status)}: {_words(vow)}."
            case {"type": "oracle_answered", "twist": twist} if _words(twist) and not shown:
                return f"A twist: {_words(twist)}"
            case {"type": "oracle_hinted", "spark": spark} if _words(spark) and not shown:
                return f"The oracle offers: {_words(spark)}"
            case {"type": "table_rolled", "text": text} if _words(text) and not has_story:
                return f"The table gives: {_words(text)}"
        return ""

    def _heading(self, turn: StoredTurn, event: Facts) -> Block:
        name = one_line(event[_NAMED_BY[event["type"]]])
        match event["type"]:
            case "adventure_began":
                self.chapters, self.in_chapter = self.chapters + 1, True
                return blocks.Chapter(self.chapters, name, turn)
            case "adventure_ended":
                return blocks.EndingBlock(name, bool(event["success"]))
            case "town_reached":
                return blocks.Interlude(name, in_town=True)
        clock = (one_line(event["clock"]), int(event["filled"]), int(event["size"]))
        return blocks.SceneBlock(str(event["scene"]), name, bool(event["first"]), *clock)


def _kind(turn: StoredTurn) -> Do | None:
    return turn.action.kind if turn.action else None


def _addition(event: Facts, turn: StoredTurn) -> str:
    """A note of what the player added to the world, in their own words."""
    name, said = (turn.action.text, turn.action.details) if turn.action else ("", None)
    if isinstance(said, Addition):
        name += f" ({said.pronoun})" if said.pronoun else ""
        name += f", {said.about}" if said.about else ""
    return f"{_ADDED.get(_words(event['kind']), 'Added')}: {one_line(name)}"


def _words(fact: object) -> str:
    return "" if fact is None else one_line(str(fact))


def _cells(line: Line) -> list[str]:
    return [cell for cell in map(one_line, line.text.split("\t")) if cell]


def _by_a_model(line: Line) -> Block:
    return blocks.Prose(f"{one_line(line.text)} (AI)")


def _passages(turn: StoredTurn) -> Iterator[tuple[list[Facts], list[Line]]]:
    """Pair a turn's events with its lines, cut at each heading and each authored passage."""
    events, lines = turn.events, turn.as_told
    first_event = first_line = searched = 0
    for at, event in enumerate(events):
        if event["type"] != "told" and event["type"] not in _NAMED_BY:
            continue
        found = next((n for n in range(searched, len(lines)) if _opens(lines[n], event)), None)
        if found is None and event["type"] == "told":
            continue
        cut = searched if found is None else found
        yield events[first_event:at], lines[first_line:cut]
        first_event, first_line = at, cut
        searched = cut if found is None else cut + 1
    yield events[first_event:], lines[first_line:]


def _opens(line: Line, event: Facts) -> bool:
    """Whether this is the event's first line. Headings come in the order of their events."""
    if event["type"] == "told":
        # A stored line does not say which event it is of, but this one is the event's own text.
        return line.kind is Kind.STORY and [line.text] == paragraphs(event["text"])[:1]
    return line.kind is Kind.HEADING


def _without_empty_scenes(told: Iterator[Block]) -> Iterator[Block]:
    """Drop the heading of a town or a place that was only passed through on the way to another."""
    held: list[Block] = []
    for block in told:
        silent = isinstance(block, blocks.Sums) and not block.rows
        if 0 < len(held) < _MOST_HELD and (silent or isinstance(block, blocks.TurnEnd)):
            held.append(block)
            continue
        leaving = isinstance(block, blocks.ActionBlock) and block.leaves
        town = isinstance(block, blocks.Interlude) and block.in_town
        if held and isinstance(held[0], blocks.Interlude):
            empty = town or isinstance(block, blocks.Chapter)
        else:
            empty = leaving or isinstance(block, blocks.SceneBlock | blocks.EndingBlock)
        yield from held[1:] if empty else held
        again = isinstance(block, blocks.SceneBlock) and not block.first
        held = [block] if again or town else []
        if not held:
            yield block
    if held and isinstance(held[0], blocks.Interlude):
        yield from held[1:]
