"""What was said just now. It helps to read the next line, and is no part of the game."""

from collections import deque
from dataclasses import dataclass, field

from solo_gm.campaign import home
from solo_gm.campaign.position import Position
from solo_gm.core.actions import Action, ActionKind
from solo_gm.parser.readings import AskBack
from solo_gm.parser.situation import Situation
from solo_gm.scenario.tags import SOCIAL


@dataclass
class Context:
    last: str = ""  # the last command that went through, a turn or not
    focus: str = ""  # the last one understood, even if refused
    doubt: AskBack | None = None
    doubted: str = ""  # the line that it is about
    spoken_to: str = ""
    refused: str = ""  # the last line, if it came to nothing
    since_menu: int = 99  # lines shown
    # Paragraphs that the oracle must not contradict. A run of questions reads the journal once.
    story: list[str] = field(default_factory=list)
    story_at: int | None = None  # the id of the last question's turn
    looks: deque[str] = field(default_factory=lambda: deque(maxlen=20))

    @property
    def readings(self) -> list[str]:
        """The whole commands that the GM has just asked back about."""
        return [each.command for each in self.doubt.readings] if self.doubt else []

    def note_move(self, action: Action) -> None:
        """Keeps whom the heroes are speaking to, until they do something else."""
        if action.kind is ActionKind.ASK or (
            action.kind is ActionKind.PLAN and action.approach in SOCIAL
        ):
            self.spoken_to = action.target
        elif action.kind not in (ActionKind.ACCEPT, ActionKind.DECLINE, ActionKind.COLOUR):
            self.spoken_to = ""

    def situation(self, now: Position, last_turn: str = "") -> Situation:
        last, focus = self.last or last_turn, self.focus or last_turn
        return Situation(
            now.stage, now.question, last, focus, self.doubt, self.spoken_to, is_a_table=_is_a_table
        )


def _is_a_table(name: str) -> bool:
    return bool(home.library().matching(name))
