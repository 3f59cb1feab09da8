"""High Card's Lonelog notation, and the chart of the hero's hearts."""

from solo_gm.core.entities import hero_id
from solo_gm.export.fights import FightTracker
from solo_gm.export.notation import LineTemplate, Notation


class HeartsTracker(FightTracker):
    measure = "Hearts"

    def read_event(self, event):
        if event["type"] == "card_played":
            self.rounds = self.round = self.rounds + 1

    def read_state(self, party):
        self.foes = [each.name for each in party.rivals]
        hero = self.key(True, party.name, hero_id(0))
        self.put_from_state(hero, party.hearts, start=party.hearts)


NOTATION = Notation(
    templates=[
        LineTemplate("card_played", "d: card {card} vs {needed}", arithmetic=True),
        LineTemplate("hearts_changed", "=> Hearts {amount:+}"),
    ],
    tracker=HeartsTracker,
)
