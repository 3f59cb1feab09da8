"""High Card: one hero with a hand of three. A test or a blow is one card against a number."""

from dataclasses import asdict, dataclass, field
from functools import partial

from pydantic import Field

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.events import Event, Turn
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Panel, Question
from solo_gm.core.streams import Stream
from solo_gm.datafiles.loading import Strict
from solo_gm.rulebooks.protocol import (
    DisplayRules,
    FightRules,
    HeroRules,
    ResourceRules,
    Ruleset,
    TrialRules,
)
from solo_gm.rulebooks.terms import Fate, FightResult, Lexicon, TrialOption, TrialResult

HAND, HEARTS, TO_PASS = 3, 5, 5


class CardFoe(Strict):
    name: str
    rank: int = Field(ge=1, le=8)
    hearts: int = Field(ge=1)


@dataclass
class Rival:
    name: str
    rank: int
    hearts: int


@dataclass
class Gambler:
    name: str
    hand: list[int]
    hearts: int = HEARTS
    rivals: list[Rival] = field(default_factory=list)

    @property
    def rival(self) -> Rival | None:
        """The one being played against."""
        return next((each for each in self.rivals if each.hearts and self.hearts), None)


class CardPlayed(Event, type="card_played"):
    hero: str
    foe: str
    card: int
    needed: int
    won: bool


class HeartsChanged(Event, type="hearts_changed"):
    amount: int
    now: int


def draw(turn: Turn) -> int:
    return turn.streams.pick(Stream.DICE, range(1, 10))


def play(party: Gambler, card: int, needed: int, foe: str, turn: Turn) -> bool:
    party.hand.remove(card)
    party.hand.append(draw(turn))
    turn.log(CardPlayed(party.name, foe, card, needed, card >= needed))
    return card >= needed


def change_hearts(party: Gambler, amount: int, turn: Turn) -> None:
    party.hearts = max(0, party.hearts + amount)
    turn.log(HeartsChanged(amount, party.hearts))


def attack(party: Gambler, rival: Rival, card: int, turn: Turn) -> None:
    if play(party, card, rival.rank + 1, rival.name, turn):
        rival.hearts -= 1
    else:
        change_hearts(party, -1, turn)


def cards(party: Gambler) -> list[int]:
    return sorted(set(party.hand), reverse=True)


class CardHeroes(HeroRules[Gambler]):
    def create(self, heroes, difficulty, turn):
        name = turn.streams.pick(Stream.ORACLE, turn.tables["highcard-names"])
        return Gambler(name, [draw(turn) for _ in range(HAND)])

    def pending_question(self, party):
        if (rival := party.rival) is None:
            return None
        offers = [
            Offer(
                Action(ActionKind.ATTACK, "rival", spend=(str(card),)),
                partial(attack, party, rival, card),
                "attack",
                rival.name,
                manner=f"with the {card}",
            )
            for card in cards(party)
        ]
        return Question(offers, f"Beat a {rival.rank}.")

    def living(self, party):
        return [party.name]

    def text_values(self, party):
        return {"hero": party.name}

    def entities(self, party):
        return [Entity("rival", party.rival.name, EntityKind.FOE)] if party.rival else []

    def end_adventure(self, party, success, turn):
        party.hearts = HEARTS


class CardTrials(TrialRules[Gambler]):
    def options(self, party, trial):
        return [TrialOption((str(card),), f"with the {card}") for card in cards(party)]

    def resolve(self, party, trial, spend, turn):
        return TrialResult(play(party, int(spend[0]), TO_PASS, "", turn), party.name)


class CardFights(FightRules[Gambler]):
    def start(self, party, encounter, turn):
        party.rivals = [Rival(**each.stats) for each in encounter.opponents]

    def finish(self, party, turn):
        if party.rival:
            return None
        bested = [place for place, each in enumerate(party.rivals) if not each.hearts]
        party.rivals = []
        return FightResult(Fate.WON if party.hearts else Fate.LOST, bested)


class Hearts(ResourceRules[Gambler]):
    def amount(self, party, stake):
        return party.hearts

    def change(self, party, stake, amount, turn):
        change_hearts(party, amount, turn)


class CardDisplay(DisplayRules[Gambler]):
    def status(self, party):
        return f"{party.hearts} hearts"

    def hero_sheets(self, party):
        hand = " ".join(map(str, party.hand))
        return [Panel(party.name, rows=[["Hearts", str(party.hearts)], ["Hand", hand]])]

    def public(self, party):
        return {"gambler": asdict(party)}


RULES = Ruleset(
    system="highcard",
    party_type=Gambler,
    town="The Card Room",
    lexicon=Lexicon(tags=("nerve",), foe_model=CardFoe, stakes=("hearts",)),
    heroes=CardHeroes(),
    trials=CardTrials(),
    fights=CardFights(),
    resources=Hearts(),
    display=CardDisplay(),
)
