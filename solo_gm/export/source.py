"""What an export is made from: one line of a campaign's turns."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import pairwise

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.position import Position
from solo_gm.core.actions import ActionKind
from solo_gm.core.questions import Panel
from solo_gm.core.text import listing, one_line
from solo_gm.engine.phases import Phase
from solo_gm.engine.things import describing
from solo_gm.export.notation import notation_of
from solo_gm.journal.journal import StoredTurn
from solo_gm.rulebooks.company import with_object


class Source:
    """The turns to export. The head is fixed here, so every pass reads the same ones in play."""

    def __init__(
        self, campaign: Campaign, name: str, branch: str | None, sums: bool, title: str = ""
    ) -> None:
        self._title = title
        self.campaign, self.name, self.branch, self.sums = campaign, one_line(name), branch, sums
        self.head = campaign.head if branch is None else campaign.branch_head(branch)
        self.rules, self.setup = campaign.content.rules, campaign.content.setup
        self.notation = notation_of(self.setup.system)

    def turns(self) -> Iterator[StoredTurn]:
        return self.campaign.journal.turns(self.head, with_states=False)

    @cached_property
    def opening(self) -> StoredTurn:
        return next(self.turns())

    @cached_property
    def now(self) -> Position:
        return self.campaign.position(self.head)

    @cached_property
    def title(self) -> str:
        """The one given for this export, or else the one set in play, or else the name.

        A campaign that is only named for its rulebook is called after its hero.
        """
        unnamed = re.fullmatch(rf"{re.escape(self.setup.system)}(-[0-9]+)?", self.name)
        name = f"The Adventures of {self.heroes[0]}" if unnamed and self.heroes else self.name
        return one_line(self._title or self.now.game.title) or name

    @cached_property
    def heroes(self) -> list[str]:
        return _roster(self.now)

    @cached_property
    def byline(self) -> str:
        """Whose story it is: the first heroes, and those who have since taken their place."""
        setting_out = (
            turn
            for turn in self.turns()
            if any(event["type"] == "adventure_began" for event in turn.events)
        )
        turn = next(setting_out, None)
        first = self._roster_at(turn) if turn else self.heroes
        later = [name for name in self.heroes if name not in first]
        told = ", and later of ".join(filter(None, map(listing, (first, later))))
        return f"The story of {told}" if told else ""

    @cached_property
    def former(self) -> list[str]:
        """Whoever saw an adventure to its end, and has since left the party."""
        names = (name for turn in self._landmarks[0] for name in self._roster_at(turn))
        return [name for name in dict.fromkeys(names) if name not in self.heroes]

    def sheets(self, then: Position) -> list[Panel]:
        """The heroes' sheets, without a "they" that only stands in for a pronoun never given."""
        unsaid = [] if self._landmarks[1] else ["Pronoun", with_object("they")]
        return [replace(s, rows=[row for row in s.rows if row != unsaid]) for s in _sheets(then)]

    def _roster_at(self, turn: StoredTurn) -> list[str]:
        return _roster(self.campaign.position(turn))

    @cached_property
    def _landmarks(self) -> tuple[list[StoredTurn], bool]:
        """The turn before each ending, and whether the player has ever asked for "they"."""
        last_turns, they = [], False
        for before, turn in pairwise(self.turns()):
            if any(event["type"] == "adventure_ended" for event in turn.events):
                last_turns.append(before)
            if turn.action and turn.action.kind is ActionKind.SET_PRONOUN:
                they |= turn.action.option == "they"
        return last_turns, they


def _roster(now: Position) -> list[str]:
    made = now.content.rules.heroes.roster(now.game.party) if _sheets(now) else []
    return [one_line(name) for name in made]


def day(turn: StoredTurn) -> date:
    return turn.played_at.astimezone().date()


def _sheets(now: Position) -> list[Panel]:
    """The heroes' sheets, or none while the heroes are still being made."""
    if now.game.phase is Phase.CREATION:
        return []
    rules, party = now.content.rules, now.game.party
    return [
        Panel(one_line(each.title), one_line(each.aside), [[*map(one_line, r)] for r in each.rows])
        for each in rules.display.hero_sheets(party)
    ]


def belongings(now: Position) -> list[str]:
    carried = now.content.rules.display.belongings(now.game.party) + describing.carried(now.stage)
    return [*map(one_line, carried)]
