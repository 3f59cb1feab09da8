"""A campaign in Lonelog: notation in fences, and prose between them."""

import re
from collections.abc import Iterator
from itertools import groupby

from solo_gm.core.events import Facts
from solo_gm.export import blocks
from solo_gm.export.escaping import front_matter, text_by_entities
from solo_gm.export.notation import name, notate, words
from solo_gm.export.source import Source, day
from solo_gm.export.story import story
from solo_gm.scenario.model import Scenario

# What could be taken for notation in prose, besides what Markdown minds.
_NOTATION = re.compile(
    r"(?![a-z ])"  # most characters need be tried no further
    r"(?:^[?(]|(?<=[-=])>|(?<=\bd):|(?<=\btbl):|(?<=\bgen):|\((?=\w+:)"
    r"|^(?=(N|PC) ?[(:]|(T\d+-)?S\d).)"
)
_IN_A_NOTE = re.compile(f"{_NOTATION.pattern}|[()]")

Piece = tuple[bool, str]  # whether it goes in a fence, and its text


def render(source: Source) -> Iterator[str]:
    yield front_matter(
        {
            "title": words(source.title),
            "ruleset": source.rules.title,
            "pcs": ", ".join(map(words, source.heroes)),
            "start_date": day(source.opening),
            "last_update": day(source.head),
            "tools": "solo-gm",
        }
    )
    yield f"# {_prose(source.title)}\n"
    if source.byline:
        yield f"\n*{_prose(source.byline)}*\n"
    log = _Log(source)
    pieces = (piece for block in story(source) for piece in log.pieces(block))
    for fenced, group in groupby(pieces, key=lambda piece: piece[0]):
        if fenced:
            yield "\n```lonelog\n"
            yield from (f"{line}\n" for _, line in group)
            yield "```\n"
        else:
            yield from (f"\n{paragraph}\n" for _, paragraph in group)


def _prose(text: str) -> str:
    return text_by_entities(text, _NOTATION)


def _names(prose: str, who: str) -> bool:
    return bool(re.search(rf"(?<!\w)(?i:{re.escape(who[0])}){re.escape(who[1:])}(?!\w)", prose))


def _tag(letter: str, what: str, again: bool) -> str:
    return f"[{'#' if again else ''}{letter}:{name(what)}]"


class _Log:
    """Turns blocks into Lonelog, and keeps track of what has been tagged."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.scenes = 0
        self.thread = self.scene = ""
        self.opening = ""  # the tag of an adventure that has had no scene yet
        self.been_to_town = False
        self.scenario: Scenario | None = None
        self.met: set[str] = set()  # in this adventure, or remembered from another
        self.here: set[str] = set()  # tagged in this scene
        self.vows: set[str] = set()  # that have been sworn
        self.due: list[str] = []  # tags that wait for the next fence, so as not to need their own

    def pieces(self, block: blocks.Block) -> Iterator[Piece]:
        if isinstance(
            block, blocks.Interlude | blocks.SceneBlock | blocks.EndingBlock | blocks.ChapterEnd
        ):
            yield from self._fenced()
        match block:
            case blocks.SessionBlock(number, played):
                yield False, f"## Session {number}\n*Date: {played}*"
            case blocks.Chapter(title=title, turn=turn):
                yield from self._fenced()
                then = self.source.campaign.position(turn)
                self.scenario, self.thread = then.stage.scenario, name(title)
                self.met = {*map(then.game.world.name_of, then.game.world.memories)}
                self.opening = f"[Thread:{self.thread}|Open]"
            case blocks.Interlude(title, in_town):
                yield self._heading(title)
                if in_town:
                    yield True, _tag("L", title, again=self.been_to_town)
                    self.been_to_town = True
            case blocks.SceneBlock():
                yield from self._scene(block)
            case blocks.EndingBlock(title, success):
                yield self._heading(f"Epilogue: {title}")
                verdict = "Success" if success else "Failure"
                closed = f" [Thread:{self.thread}|Closed]" if self.thread else ""
                yield True, f"=> {verdict}: {words(title)}{closed}"
                self.thread = ""
            case blocks.ActionBlock(action):
                yield from self._fenced(f"@ {words(action)}")
            case blocks.QuestionBlock(question, odds):
                asked = f"? {words(question)}"
                yield from self._fenced(f"{asked} ({name(odds)})" if odds else asked)
            case blocks.Overruling():
                yield True, f"(ruling: {name(block.text)})"
            case blocks.Note(paragraphs):
                for each in paragraphs:
                    yield False, f"(note: {text_by_entities(each, _IN_A_NOTE)})"
            case blocks.Prose(prose):
                self._tag_people(prose)
                yield False, _prose(prose)
            case blocks.Title(title):
                yield False, f"**{_prose(title)}**"
            case blocks.Sums():
                if lines := self._notation(block):
                    yield from self._fenced(*lines)

    def _fenced(self, *lines: str) -> Iterator[Piece]:
        if self.due:
            yield True, " ".join(self.due)
            self.due = []
        yield from ((True, line) for line in lines)

    def _heading(self, title: str, scene: str = "") -> Piece:
        self.scenes, self.scene, self.here = self.scenes + 1, scene, set()
        return False, f"### S{self.scenes} *{_prose(title)}*"

    def _scene(self, scene: blocks.SceneBlock) -> Iterator[Piece]:
        yield self._heading(scene.name, scene.key)
        tags = [_tag("L", scene.name, again=not scene.first)]
        if self.opening:
            tags += [self.opening, f"[Clock:{name(scene.clock)} {scene.filled}/{scene.size}]"]
            self.opening = ""
        yield True, " ".join(tags)

    def _tag_people(self, prose: str) -> None:
        """Tag the people whom this prose names. Any sooner would give them away."""
        if self.scenario is None:
            return
        scene = self.scenario.scenes.get(self.scene)
        known = [*self.scenario.cast, *(each.name for each in (scene.people if scene else []))]
        for who in dict.fromkeys(known):
            if who not in self.here and who[1:] in prose and _names(prose, who):
                self.due.append(_tag("N", who, again=who in self.met))
                self.here.add(who)
                self.met.add(who)

    def _notation(self, sums: blocks.Sums) -> list[str]:
        """The events' notation, or their arithmetic as it was told if they have none."""
        lines = [line for event in sums.events for line in self._of_an_event(event)]
        return lines or [f"=> {words(' '.join(cells))}" for cells in sums.rows]

    def _of_an_event(self, event: Facts) -> list[str]:
        """The event's lines. In format 1, a thread was given up with the event of any `forget`."""
        match event:
            case {"type": "vow_sworn", "vow": str(vow)}:
                self.vows.add(vow)
            case {"type": "thread_forgotten", "who": str(who)} if who in self.vows:
                self.vows.remove(who)
                return [f"=> [Thread:{name(who)}|Abandoned]"]
        return notate(event, self.source.notation, self.source.sums)
