"""What an export is made from: one line of a campaign's turns."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.position import Position
from solo_gm.core.questions import Panel
from solo_gm.core.text import one_line
from solo_gm.engine.phases import Phase
from solo_gm.engine.things import describing
from solo_gm.export.notation import notation_of
from solo_gm.journal.journal import StoredTurn


class Source:
    """The turns to export. The head is fixed here, so every pass reads the same ones in play."""

    def __init__(self, campaign: Campaign, name: str, branch: str | None, sums: bool) -> None:
        self.campaign, self.name, self.branch, self.sums = campaign, one_line(name), branch, sums
        self.head = campaign.head if branch is None else campaign.branch_head(branch)
        self.rules, self.setup = campaign.content.rules, campaign.content.setup
        self.notation = notation_of(self.setup.system)

    def turns(self) -> Iterator[StoredTurn]:
        return self.campaign.journal.turns(self.head)

    @cached_property
    def opening(self) -> StoredTurn:
        return next(self.turns())

    @cached_property
    def now(self) -> Position:
        return self.campaign.position(self.head)

    @cached_property
    def heroes(self) -> list[str]:
        made = self.rules.heroes.roster(self.now.game.party) if sheets(self.now) else []
        return [one_line(name) for name in made]


def day(turn: StoredTurn) -> date:
    return turn.played_at.astimezone().date()


def sheets(now: Position) -> list[Panel]:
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
