"""A whole campaign played by a simulated player, and how well it reads."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.documents import documents_for
from solo_gm.campaign.editions import content_of
from solo_gm.campaign.position import Position
from solo_gm.core.actions import ActionKind, Playable
from solo_gm.core.english import article
from solo_gm.core.errors import SoloGmError
from solo_gm.core.events import Facts
from solo_gm.core.questions import Question
from solo_gm.core.streams import Streams
from solo_gm.core.text import counted
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Setup
from solo_gm.engine.vows.model import VowKind
from solo_gm.journal.journal import Entry
from solo_gm.narration.lines import sentences
from solo_gm.parser.own_story import vows
from solo_gm.scenario.check.checker import problems
from solo_gm.simulation.improviser import improviser
from solo_gm.simulation.players import PLAYERS, Player

Turns = Iterator[tuple[Position, Entry]]

CAMPAIGN_PLAYERS: dict[str, Player] = {**PLAYERS, "improviser": improviser}
MOST_TURNS = 600  # in one adventure, past which it counts as a dead end
_LEFT_OVER = re.compile(r"[{}<>]|[a-z] None\b")
_AFTER_A = re.compile(r"\b[Aa] ([a-z]{2,})")


@contextmanager
def play(
    setup: Setup, scenarios: Mapping[str, str], player: Player, path: Path | None = None
) -> Iterator[Turns]:
    """Every turn from the opening on, without end. With a path, each is saved there too."""
    whim = Streams(setup.seed)

    def turns(now: Position, entry: Entry, saved: Campaign | None = None) -> Turns:
        while True:
            yield now, entry
            now, entry = _after(now, player(now.stage, now.question, whim), saved)

    if path is None:
        yield turns(*Position.opening(content_of(documents_for(setup, scenarios))))
        return
    with Campaign.create(path, setup, scenarios) as campaign:
        yield turns(campaign.now, campaign.head, campaign)


def sworn(player: Player, text: str) -> Player:
    """The player, but swearing the vow at the start, taking its jobs first and then closing it."""

    def play(stage: Stage, asked: Question, whim: Streams) -> Playable:
        world = stage.game.world
        if not world.vows:
            return vows.swear(text, world, otherwise=VowKind.LEARN)
        own = [each for each in asked.menu if world.vow(each.action.target)]
        move = player(stage, asked, whim)
        # A finale that was lost is tried again before the vow is given up.
        first = max(own, key=lambda each: each.kind is ActionKind.BEGIN, default=None)
        return first if first and move.action.kind is ActionKind.BEGIN else move

    return play


def _after(now: Position, move: Playable, saved: Campaign | None) -> tuple[Position, Entry]:
    if saved is None:
        return now.after(move)
    entry = saved.play(move)
    return saved.now, entry


@dataclass
class CampaignReport:
    turns: int = -1  # the opening is not one
    ended: int = 0
    generated: int = 0
    successes: int = 0
    recalling: set[int] = field(default_factory=set)  # adventures, by how many came before
    problems: list[str] = field(default_factory=list)
    flaws: list[str] = field(default_factory=list)
    heard: Counter[str] = field(default_factory=Counter)
    lately: Counter[str] = field(default_factory=Counter)  # in this adventure
    worst_repeats: float = 0.0
    ended_at: int = 0
    vows: list[Facts] = field(default_factory=list)

    def add(self, now: Position, entry: Entry) -> None:
        self.turns += 1
        self.vows = now.vows()
        for event in entry.events:
            if event["type"] == "adventure_began":
                self.lately.clear()
            if event["type"] == "adventure_began" and now.game.script:
                self.generated += 1
                self.problems += problems(now.game.script, now.content.rules.lexicon)
            if event["type"] == "thread_recalled":
                self.recalling.add(self.ended)
        told = sentences(entry.lines)
        self.heard.update(told)
        self.lately.update(told)
        self.flaws += [sentence for sentence in told if _is_flawed(sentence)]
        for event in (each for each in entry.events if each["type"] == "adventure_ended"):
            self.ended, self.ended_at = self.ended + 1, self.turns
            self.successes += event["success"]
            self.worst_repeats = max(self.worst_repeats, _repeats(self.lately))
        if self.turns - self.ended_at > MOST_TURNS:
            raise SoloGmError(f"A dead end: {MOST_TURNS} turns in {now.game.adventure.scenario}.")

    def facts(self) -> Facts:
        later = range(2, self.ended)
        return {
            "turns": self.turns,
            "adventures_ended": self.ended,
            "generated": self.generated,
            "successes": self.successes,
            "problems": sorted(set(self.problems)),
            "sentences": self.heard.total(),
            "repeats": _repeats(self.heard),
            "worst_adventure_repeats": self.worst_repeats,
            "recalling": len(self.recalling & set(later)) / len(later) if later else None,
            "vows": self.vows,
            "flaws": sorted(set(self.flaws)),
        }

    def summary(self) -> str:
        facts = self.facts()
        recalling = facts["recalling"]
        lines = [
            f"{self.turns:,} turns and {counted(self.ended, 'adventure')} ended: "
            f"{self.successes} in success. {self.generated} were generated.",
            f"Of {facts['sentences']:,} sentences, {facts['repeats']:.1%} were repeats; within "
            f"one adventure, at most {self.worst_repeats:.1%}.",
        ]
        lines += [
            f"Vow: {v['text']}, {v['status']}, step {v['step']} of {v['steps']}." for v in self.vows
        ]
        if recalling is not None:
            lines.append(f"From the third on, {recalling:.0%} brought back something of the past.")
        return "\n".join(lines + facts["problems"] + [f"Flawed: {s}" for s in facts["flaws"]])


def _repeats(told: Counter[str]) -> float:
    return 1 - len(told) / told.total() if told else 0.0


def _is_flawed(sentence: str) -> bool:
    """Whether a slot was left unfilled, or "a" stands where "an" should."""
    wrong_article = any(article(word) == "an" for word in _AFTER_A.findall(sentence))
    return wrong_article or bool(_LEFT_OVER.search(sentence))
