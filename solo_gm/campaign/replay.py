"""Telling a campaign again from its journal."""

from collections.abc import Iterator

from solo_gm.campaign.campaign import Campaign
from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import counted, one_line
from solo_gm.journal.journal import StoredTurn
from solo_gm.narration.layout import echo
from solo_gm.narration.lines import Kind, Line

_BEGAN, _ENDED = "fight_began", "fight_ended"


def caption_line(turn: StoredTurn) -> Line:
    """The line that shows a turn's move. The player's own words are never cut short."""
    caption = turn.caption
    return Line(Kind.COMMAND, one_line(caption.text)) if caption.own else echo(caption.text)[0]


class Replay:
    """One line of play, up to its head."""

    def __init__(self, campaign: Campaign, branch: str | None = None) -> None:
        self.campaign, self.journal = campaign, campaign.journal
        self.head = campaign.branch_head(branch) if branch is not None else campaign.head
        self._secret = campaign.content.rules.display.secret_events
        self._sealed_from = self._fight_under_way()

    def _fight_under_way(self) -> int:
        """The number of the first turn of this fight with a secret event, or one past the head."""
        game, sealed = self.campaign.position(self.head).game, self.head.number + 1
        # While real dice are awaited, the events run ahead of the state.
        turn = self.head if game.adventure.battle or game.rolling else None
        while turn:
            for kind in (event["type"] for event in reversed(turn.events)):
                if kind in (_BEGAN, _ENDED, "scene_entered"):
                    return sealed
                sealed = turn.number if kind in self._secret else sealed
            turn = self.journal.parent(turn)
        return sealed

    def span(self, first: int = 0, last: int | None = None, session: int | None = None) -> range:
        """The numbers of the turns asked for."""
        if first > self.head.number:
            turns = counted(self.head.number, "turn")
            raise SoloGmError(f"This line of play has only {turns}. Start earlier.")
        within = range(self.head.number + 1) if session is None else self._session(session)
        stop = within.stop if last is None else min(within.stop, last + 1)
        if not (span := range(max(first, within.start), stop)):
            raise SoloGmError(
                f"Session {session} is turns {within[0]} to {within[-1]}. Choose among those."
            )
        return span

    def _session(self, number: int) -> range:
        session = next(self.journal.sessions(number), None)
        if session is None:
            last = self.journal.last_session()
            raise SoloGmError(f"There is no session {number}. The latest is {last}.")
        if numbers := self.journal.numbers_in(session, self.head):
            return numbers
        other = self.journal.branch_holding(session.last_id)
        if self.journal.leads_to(session.last_id, other.head_id):
            raise SoloGmError(f"Session {number} is on another branch. Add --branch {other.name}.")
        raise SoloGmError(f"Session {number} was undone. Redo it on {other.name} to read it.")

    def turn(self, number: int) -> StoredTurn:
        return self.journal.on_line(self.head.id, number)

    def lines(self, turn: StoredTurn, dated: bool = False) -> list[Line]:
        """The turn as it was told, with the reasons for secret events if their fight is over."""
        secret = any(event["type"] in self._secret for event in turn.events)
        laid_open = secret and turn.number < self._sealed_from
        date = f"{turn.played_at.astimezone():%Y-%m-%d %H:%M}"
        move = Line(Kind.COMMAND, f"{caption_line(turn).text} [turn {turn.number}]")
        title = [Line(Kind.TITLE, f"Session {turn.session}\t{date}")] if dated else []
        return [
            *title,
            *([move] if turn.number else []),
            *(line for line in turn.as_told if laid_open or line.kind is not Kind.WHY),
        ]

    def retell(self, span: range) -> Iterator[list[Line]]:
        session = None
        for turn in self.journal.turns(self.head, span[0], span[-1], with_states=False):
            yield self.lines(turn, dated=turn.session != session)
            session = turn.session


def sessions(campaign: Campaign, branch: str | None = None) -> list[list[str]]:
    """A table of the sessions, with the turns that each has on one line of play."""
    journal, head = campaign.journal, Replay(campaign, branch).head
    table = [["Session", "Began", "Minutes", "Turns", "Left off at"]]
    for session in journal.sessions():
        numbers = journal.numbers_in(session, head)
        last = journal.on_line(head.id, numbers[-1]) if numbers else journal.turn(session.last_id)
        minutes = round((session.ended - session.began).total_seconds() / 60)
        turns = f"{numbers[0]}-{numbers[-1]}" if numbers else "undone"
        began, place = f"{session.began.astimezone():%Y-%m-%d %H:%M}", campaign.position(last).place
        table.append([str(session.number), began, str(minutes), turns, place])
    return table
