"""How Querulents is exported: its Lonelog notation, and the Momentum charts of its fights."""

from dataclasses import dataclass

from solo_gm.core.events import Facts
from solo_gm.core.text import capital, one_line
from solo_gm.export.fights import FighterKey, FightTracker
from solo_gm.export.notation import LineTemplate, Notation, name, words
from solo_gm.rulebooks.querulents.panels import foe_names
from solo_gm.rulebooks.querulents.party import QuerulentsParty
from solo_gm.rulebooks.querulents.traits import Power, Special

DM = "DM"

_COMBAT = "Attack {attack}|Defense {defense}|Combat Pool {combat_pool}]"
_TEMPLATES = (
    LineTemplate("hero_made", "[PC:{hero}|class:{hero_class}|" + _COMBAT),
    LineTemplate("ability_used", "d: {ability} -> Success", arithmetic=True),
    LineTemplate("trait_used", "@({hero}) {trait}", {"by_hero": True}, arithmetic=True),
    LineTemplate("trait_used", "@({foe}) {trait}", arithmetic=True),
    LineTemplate("foe_taken_out", "=> {hero} takes out {foe}", {"minion": True}),
    LineTemplate("foe_taken_out", "=> {hero} pays {cost} Momentum [N:{foe}|status:taken out]"),
    LineTemplate("take_out_avoided", "=> {hero} stays in [PC:{hero}|Combat Pool {combat_pool}]"),
    LineTemplate("hero_taken_out", "=> {hero} is Taken Out"),
    LineTemplate("hero_died", "=> [PC:{name}|status:dead]"),
    LineTemplate("level_gained", "=> [PC:{hero}|level {level}|" + _COMBAT),
    LineTemplate("edge_pressed", "=> {hero} starts with {momentum} Momentum, from {edge}"),
    LineTemplate("ability_raised", "=> [PC:{hero}|{ability} {rating}]"),
    LineTemplate("power_learned", "=> [PC:{hero}|{power}]"),
)


def _rolls(event: Facts, sums: bool) -> list[str]:
    return [_clash(event)] if sums and event["type"] == "clashed" else []


def _clash(event: Facts) -> str:
    hero, foe = name(event["hero"]), name(event["foe"])
    attacker, defender = (hero, foe) if event["by_hero"] else (foe, hero)
    attack, defense = (
        "+".join(words(event[f"{side}_{part}"]) for part in ("base", "bid"))
        + f"={words(event[side])}"
        for side in ("attack", "defense")
    )
    gainer = hero if event["by_hero"] == (event["result"] == "hit") else DM
    verdict = {"hit": "Hit", "beaten": "Held", "tied": "Tie"}[event["result"]]
    gain = f", {gainer} +{words(event['momentum'])} Momentum" if event["momentum"] else ""
    times = f" x{words(event['times'])}" if event["times"] != 1 else ""
    label = f"{capital(attacker)}{times} attacks {defender}"
    return f"d: {label} {attack} vs {defense} -> {verdict}{gain}"


_THE_DM = FighterKey(False, DM)


@dataclass
class MomentumTracker(FightTracker):
    """Charts Momentum, as the board showed it when the next round's bid was due."""

    measure = "Momentum"

    def read_event(self, event: Facts) -> None:
        match event["type"]:
            case "bids_revealed":
                self.rounds = self.round = self.rounds + 1
            case "clashed":
                heroes = event["by_hero"] == (event["result"] == "hit")
                self._add(self.key_in(event, "hero") if heroes else _THE_DM, event["momentum"])
            case "trait_used":
                self._trait(event)
            case "foe_taken_out":
                self._add(self.key_in(event, "hero"), -event["cost"])
            case "take_out_tried":
                self._add(_THE_DM, -event["cost"])
            case "take_out_avoided":
                self._add(self.key_in(event, "hero"), -event["momentum_spent"])
            case "hero_taken_out":
                self.fighter(self.key_in(event, "hero")).out = self.round

    def _trait(self, event: Facts) -> None:
        self._add(self.key_in(event, "hero") if event["by_hero"] else _THE_DM, -event["cost"])
        match event["trait"]:
            case Special.LEADER:
                self._add(self.key_in(event, "other"), -event["amount"])
                self._add(self.key_in(event, "ally"), event["amount"])
            case Special.DEFENDER | Special.CONTROLLER:
                self._add(_THE_DM, -event["amount"])
            case Power.PINNING_STRIKE:
                self._add(
                    _THE_DM if event["by_hero"] else self.key_in(event, "hero"), -event["amount"]
                )

    def _add(self, who: FighterKey, amount: int) -> None:
        if amount:
            holder = self.fighter(who)
            holder.put(self.round, max(0, holder.now + amount))

    def read_state(self, party: QuerulentsParty) -> None:
        if party.fight is None:
            return
        board = party.fight.field
        self.foes = self.foes or [*map(one_line, foe_names(board))]
        for hero in board.side(True):
            self.put_from_state(self.key(True, hero.name, hero.id), hero.momentum)
        self.put_from_state(_THE_DM, board.dm_momentum)
        self.round = min(board.round, self.rounds + 1)


NOTATION = Notation(
    _TEMPLATES,
    _rolls,
    MomentumTracker,
    menu_events=("control_changed",),
    creation_events=("hero_made",),
)
