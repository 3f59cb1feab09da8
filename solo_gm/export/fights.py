"""Following a fight's figures from round to round, for its chart.

Saved state gives them exactly, but only between turns: a turn can hold several rounds, and the
last one clears the fight away. So events carry the figures through a turn, and state rights them.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from solo_gm.core.events import Facts
from solo_gm.core.text import bare, capital, one_line
from solo_gm.rulebooks.fable.combat.foes import Trait
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.querulents.panels import roll_call
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.querulents.traits import Power, Special

DM = "DM"
Who = tuple[bool, str]  # whether a hero, and the name


@dataclass
class Series:
    name: str
    is_hero: bool
    figures: dict[int, int]  # by round, where it may have changed; 0 is the start
    now: int
    out: int | None = None  # the round in which they fell

    def put(self, round: int, figure: int) -> None:
        self.figures[round] = self.now = figure


@dataclass
class Tally(ABC):
    """Only what the board and the arithmetic showed the player."""

    measure = ""
    foes: list[str] = field(default_factory=list)
    fate: str = ""  # empty while it is being fought
    round: int = 0
    rounds: int = 0  # in which something has happened
    fighters: dict[Who, Series] = field(default_factory=dict)
    board: dict[Who, Series] = field(default_factory=dict)  # as first seen in saved state

    @abstractmethod
    def hear(self, event: Facts) -> None: ...

    @abstractmethod
    def see(self, party: Any) -> None:
        """The state at the end of a turn."""

    @property
    def series(self) -> list[Series]:
        """In the board's order, so that a hero has the same colour in every chart."""
        in_order = [
            self.fighters[key] for key in self.board | self.fighters if key in self.fighters
        ]
        return sorted(in_order, key=lambda each: not each.is_hero)

    def _fighter(self, is_hero: bool, name: str, start: int = 0) -> Series:
        label = one_line(name if is_hero else capital(bare(name)))
        return self.fighters.setdefault((is_hero, name), Series(label, is_hero, {0: start}, start))

    def _saw(self, is_hero: bool, name: str, figure: int, start: int = 0) -> None:
        self.board[is_hero, name] = self._fighter(is_hero, name, start)
        self.board[is_hero, name].put(self.round, figure)


@dataclass
class Stamina(Tally):
    measure = "STAMINA"
    heroes_lead: bool = True
    acted: set[Who] = field(default_factory=set)  # in this round
    spectral: set[str] = field(default_factory=set)  # foes with no STAMINA to show

    def hear(self, event: Facts) -> None:
        match event["type"]:
            case "initiative_taken":
                self.heroes_lead = event["heroes_lead"]
            case "hero_attacked" | "foe_attacked":
                by_hero = event["type"] == "hero_attacked"
                self._act(by_hero, event["hero" if by_hero else "foe"])
                on_hero = by_hero != event["roll"]["passed"]
                hurt = event["hero" if on_hero else "foe"]
                self._change(on_hero, hurt, event["stamina"], -event["damage"])
            case "hero_waited" | "aid_tried" | "flight_tried" | "stunt_tried":
                self._act(True, event["hero"])
            case "provision_eaten":
                self._busy()
                self._change(True, event["hero"], event["stamina"], event["gained"])
            case "spell_paid_for":
                self._busy()
                self._change(True, event["hero"], event["stamina"], -event["cost"])
            case "bile_dodged":
                self._change(True, event["hero"], event["stamina"], -event["damage"])
            case "stomach_rumbled":
                self._change(True, event["hero"], event["stamina"], -event["lost"])
            case "spell_worked" if event["healed"] and (True, event["ally"]) in self.fighters:
                before = self._fighter(True, event["ally"]).now
                self._change(True, event["ally"], before + event["healed"], event["healed"])
            case "leader_yielded":
                self._change(False, event["foe"], 0, 0)

    def _busy(self) -> None:
        """The heroes' side has moved, though the event does not say whose action it was."""
        self._act(True, "", once=False)

    def _act(self, is_hero: bool, name: str, once: bool = True) -> None:
        """A round is over when somebody acts again, or the side that leads follows the other."""
        answered = any(side != self.heroes_lead for side, _ in self.acted)
        again = once and (is_hero, name) in self.acted
        if not self.round or again or (answered and is_hero == self.heroes_lead):
            self.round, self.acted = self.round + 1, set()
        self.acted.add((is_hero, name))
        self.rounds = self.round

    def _change(self, is_hero: bool, name: str, now: int, by: int) -> None:
        if is_hero or name not in self.spectral:
            fighter = self._fighter(is_hero, name, now - by)
            self.rounds = self.round = max(1, self.round)
            fighter.put(self.round, now)
            fighter.out = (fighter.out or self.round) if now <= 0 else None

    def see(self, party: FableParty) -> None:
        if party.fight is None:
            return
        self.foes = [one_line(foe.name) for foe in party.fight.foes]
        self.spectral = {foe.name for foe in party.fight.foes if foe.has(Trait.SPECTRAL)}
        for is_hero, side in ((True, party.heroes), (False, party.fight.foes)):
            for each in (e for e in side if e.standing or (is_hero, e.name) in self.fighters):
                self._saw(is_hero, each.name, each.stamina.current, start=each.stamina.current)
        for name in self.spectral:
            self.fighters.pop((False, name), None)
        if party.fight.round != self.round:
            self.round, self.acted = min(party.fight.round, self.round + 1), set()


@dataclass
class Momentum(Tally):
    """A round's figure is what the board showed when the next bid was due."""

    measure = "Momentum"

    def hear(self, event: Facts) -> None:
        match event["type"]:
            case "bids_revealed":
                self.rounds = self.round = self.rounds + 1
            case "clashed":
                heroes = event["by_hero"] == (event["result"] == "hit")
                self._add(event["hero"] if heroes else None, event["momentum"])
            case "trait_used":
                self._trait(event)
            case "foe_taken_out":
                self._add(event["hero"], -event["cost"])
            case "take_out_tried":
                self._add(None, -event["cost"])
            case "take_out_avoided":
                self._add(event["hero"], -event["momentum_spent"])
            case "hero_taken_out":
                self._fighter(True, event["hero"]).out = self.round

    def _trait(self, event: Facts) -> None:
        self._add(event["hero"] if event["by_hero"] else None, -event["cost"])
        match event["trait"]:
            case Special.LEADER:
                self._add(event["other"], -event["amount"])
                self._add(event["ally"], event["amount"])
            case Special.DEFENDER | Special.CONTROLLER:
                self._add(None, -event["amount"])
            case Power.PINNING_STRIKE:
                self._add(None if event["by_hero"] else event["hero"], -event["amount"])

    def _add(self, hero: str | None, amount: int) -> None:
        if amount:
            holder = self._fighter(hero is not None, hero or DM)
            holder.put(self.round, max(0, holder.now + amount))

    def see(self, party: QuerulentsParty) -> None:
        if party.fight is None:
            return
        board = party.fight.field
        self.foes = self.foes or [*map(one_line, roll_call(board))]
        for hero in board.side(True):
            self._saw(True, hero.name, hero.momentum)
        self._saw(False, DM, board.dm_momentum)
        self.round = min(board.round, self.rounds + 1)


TALLIES: dict[str, type[Tally]] = {"fable": Stamina, "querulents": Momentum}
