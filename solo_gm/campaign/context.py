"""What was said just now. It helps to read the next line, and is no part of the game."""

from dataclasses import dataclass

from solo_gm.campaign.position import Position
from solo_gm.engine import entities
from solo_gm.parser.situation import AskBack, Situation
from solo_gm.rulebooks.data import topics


@dataclass
class Context:
    last: str = ""  # the last command that went through, a turn or not
    focus: str = ""  # the last one understood, even if refused
    doubt: AskBack | None = None
    since_menu: int = 99  # lines shown

    def situation(self, now: Position, last_turn: str = "") -> Situation:
        stage, talking = now.stage, now.game.adventure.talking
        return Situation(
            now.question,
            entities.sights(stage),
            entities.description(stage),
            now.content.rules.slots(now.game.party)["hero"],
            "" if talking is None else stage.scene.people[talking].name,
            self.last or last_turn,
            self.focus or last_turn,
            self.doubt,
            topics(now.content.rules.system),
        )
