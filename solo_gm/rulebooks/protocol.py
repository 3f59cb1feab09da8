"""What a rulebook gives the rest of the game: a `Ruleset`, made of one small part for each caller.

`Party` is the rulebook's own saved state, which the engine holds and never looks into. A method
that takes a `Turn` changes the party. A rulebook writes the abstract methods, and of the others
only those that it has rules for.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from solo_gm.core.entities import Entity, EntityId, hero_id
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Event, Facts, Named, Turn
from solo_gm.core.offers import Offer
from solo_gm.core.questions import Panel, Question
from solo_gm.core.streams import Stream
from solo_gm.datafiles.messages import say
from solo_gm.rulebooks.company import Applicant, Member
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.registry import ABOUT
from solo_gm.rulebooks.terms import (
    AdjustableScore,
    Allowance,
    Arrival,
    Encounter,
    Fate,
    FightResult,
    Lexicon,
    Morale,
    Page,
    PlanTerms,
    SideEffects,
    Sponsor,
    Stunt,
    Surroundings,
    Trial,
    TrialOption,
    TrialResult,
)

Party = TypeVar("Party")


class HeroRules(ABC, Generic[Party]):
    """Creation, advancement and who is in the party, for the flow of an adventure."""

    @abstractmethod
    def create(self, heroes: int, difficulty: Difficulty, turn: Turn) -> Party:
        """Make new heroes. Any questions of their creation are still to be answered."""

    @abstractmethod
    def pending_question(self, party: Party) -> Question | None:
        """The decision that the rules are waiting on: in creation, in a fight or on advancing."""

    @abstractmethod
    def living(self, party: Party) -> list[str]:
        """The names of the living heroes, the player's first. Empty when all are dead."""

    @abstractmethod
    def text_values(self, party: Party) -> Facts:
        """What fills the slots of an adventure's text. Narration calls `hero` "you"."""

    @abstractmethod
    def entities(self, party: Party) -> list[Entity]:
        """The foes being fought, the companions, and the gear that the heroes carry."""

    def id_of(self, party: Party, fighter: Named) -> EntityId | None:
        """The id, as in `entities`, of a fighter who is put in an event and has no `id` field."""
        return None

    def player_id(self, party: Party) -> EntityId:
        """The id of the player's own hero."""
        return hero_id(0)

    def roster(self, party: Party) -> list[str]:
        """The names of all who have a hero's sheet, living or not."""
        return self.living(party)

    def wounded(self, party: Party) -> Collection[EntityId]:
        """The ids of the heroes and foes who are hurt."""
        return ()

    def arrive(self, party: Party, arrival: Arrival, turn: Turn) -> None:
        """Note that the heroes have moved on. Any who are dead must be replaced in town."""

    def end_adventure(self, party: Party, success: bool, turn: Turn) -> None:
        """Rest the heroes, and advance them if they have earned it."""

    def catch_up(self, party: Party, turn: Turn) -> None:
        """Give new heroes about what one more adventure would have, for a start above level 1."""

    def take_side_effects(self, party: Party) -> SideEffects | None:
        """Hand over, once, what the heroes have brought about for the story to take up."""
        return None


class CompanyRules(Generic[Party]):
    """The heroes as people, for companions who talk, and who can be dismissed and replaced."""

    def members(self, party: Party) -> list[Member]:
        """The living heroes and hirelings, the player's first."""
        return []

    def set_pronoun(self, party: Party, name: str, pronoun: str) -> None:
        """Change a member's pronoun."""

    def dismiss(self, party: Party, name: str) -> None:
        """Take a member out of the party. Their place stays empty until the player fills it."""

    def applicants(
        self, party: Party, count: int, taken: Collection[str], turn: Turn
    ) -> list[Applicant]:
        """Draw so many who could join, with names that are not taken. The party is unchanged."""
        return []


class TrialRules(ABC, Generic[Party]):
    """Tests, for an adventure's deeds and the player's plans."""

    @abstractmethod
    def options(self, party: Party, trial: Trial) -> list[TrialOption]:
        """Every way to take the test. Never empty."""

    @abstractmethod
    def resolve(
        self, party: Party, trial: Trial, spend: tuple[str, ...], turn: Turn
    ) -> TrialResult:
        """Take the test, with the `spend` of one of its options."""


class FightRules(ABC, Generic[Party]):
    """Fights. Between start and finish, the moves are the offers of the pending question."""

    # Those that make hidden choices. They start afresh after an undo, as those may have been seen.
    secret_streams: Sequence[Stream] = ()

    @abstractmethod
    def start(self, party: Party, encounter: Encounter, turn: Turn) -> None:
        """Begin the fight, and play it up to the player's first decision."""

    @abstractmethod
    def finish(self, party: Party, turn: Turn) -> FightResult | None:
        """Clear the fight away if it is over. None while it goes on."""

    def rating(self, party: Party, encounter: Encounter) -> str:
        """How hard a fight would be, as the words before "fight" on a menu, such as "a risky"."""
        return "a"

    def advice(self, party: Party) -> tuple[Offer, Event] | None:
        """What a good player would do now from what can be seen, and an event that says why."""
        return None

    def morale(self, party: Party) -> Morale | None:
        """How the foes stand, on a hero's turn. With None there is no parley, surrender or quarter.

        A rulebook that gives one also writes `spare`, `end_action` and `stop`.
        """
        return None

    def spare(self, party: Party, foes: Collection[EntityId], turn: Turn) -> None:
        """Take these foes out of the fight, alive."""
        raise NotImplementedError

    def end_action(self, party: Party, turn: Turn) -> None:
        """Play on to the next decision, after a hero has spared a foe or failed at a parley."""
        raise NotImplementedError

    def stop(self, party: Party, fate: Fate, turn: Turn) -> FightResult:
        """End the fight now, with no more blows, and clear it away."""
        raise NotImplementedError


class ResourceRules(Generic[Party]):
    """The lexicon's stakes and counts, for an adventure's prices, rewards and conditions."""

    goods: Mapping[str, str] = {}  # the stakes that are things to carry, and their names

    def amount(self, party: Party, stake: str) -> int:
        """How much of it the heroes have."""
        return 0

    def change(self, party: Party, stake: str, amount: int, turn: Turn) -> None:
        """Give a reward, or with a negative amount take a cost."""

    def allowances(self, level: int) -> Sequence[Allowance]:
        """The most that an assistant's adventure may give at that level."""
        return ()

    def set_weapons(self, party: Party, weapons: Mapping[str, Mapping[str, Any]]) -> None:
        """Make these, by name, all the adventure's own weapons that the heroes carry."""


class DowntimeRules(Generic[Party]):
    """What the heroes can do for themselves outside a fight, for the scene and town menus."""

    camp_note: str = ""  # what making camp is good for

    def menu(self, party: Party, place: Surroundings) -> Question:
        """The rulebook's own offers here, such as eating and shopping."""
        return Question([])

    def camp_refusal(self, party: Party) -> str:
        """Why making camp would do nothing now. Empty if it would help."""
        return say("engine.no_need_of_rest")

    def shift_prices(self, party: Party, amount: int) -> None:
        """Add to each price in town, or take from it, for the rest of this stay."""

    def sponsor(self, party: Party) -> Sponsor | None:
        """Whoever may find the heroes a job."""
        return None


class PlanRules(Generic[Party]):
    """What the rulebook adds to a ruling on the player's own plan."""

    terms = PlanTerms()

    def give_edge(self, party: Party, hero: str, edge: str) -> None:
        """Give what preparing for a fight earns. It lasts until it is used, or the job ends."""

    def has_edge(self, party: Party) -> bool:
        """Whether an edge is still to be used."""
        return False

    def loss(self, stake: str, amount: str) -> str:
        """The words for losing so much of a stake. The amount may be dice."""
        return f"{amount} {stake}"

    def spells_for(self, kind: str, traits: Collection[str], to_get_past: bool) -> list[str]:
        """The spells that would deal with such an obstacle, by what the book says they do."""
        return []

    def stunt(self, party: Party, stunt: Stunt) -> Question:
        """The ways of trying a plan in a fight. Refused if there are none."""
        raise Refusal(say("engine.no_stunts"))


class OverrideRules(Generic[Party]):
    """What the player may change with `set`."""

    # The values of each. With "dice" at "manual", the player rolls real dice.
    switches: Mapping[str, Sequence[str]] = {}

    def settings(self, party: Party) -> dict[str, str]:
        """How each switch stands. The engine changes this in place."""
        return {}

    def scores(self, party: Party) -> list[AdjustableScore]:
        """The scores that may be overruled, those of the player's hero first."""
        return []

    def is_mid_choice(self, party: Party) -> bool:
        """Whether a half-made choice rests on the scores and the gear staying as they are."""
        return False


class DisplayRules(ABC, Generic[Party]):
    """What is shown of the party and its past, for the commands about the game and the exports."""

    pages: Sequence[Page] = ()
    usual_dice: Sequence[str] = ()  # what `odds 9` means
    secret_events: Sequence[str] = ()  # replay shows their `why`, once their fight is over

    @abstractmethod
    def status(self, party: Party) -> str:
        """One line for the status bar."""

    @abstractmethod
    def hero_sheets(self, party: Party) -> list[Panel]:
        """A sheet for each hero, the player's first."""

    @abstractmethod
    def public(self, party: Party) -> Facts:
        """What the player may know, for the `state` of `--json`."""

    @property
    def help(self) -> Mapping[str, Sequence[tuple[str, str]]]:
        """The shape and help line of each of its own moves: in a scene, a fight or town."""
        return {}

    def foe_sheets(self, party: Party) -> list[Panel]:
        """A sheet for each foe being fought."""
        return []

    def belongings(self, party: Party) -> list[str]:
        """The names of what the heroes carry under the rules."""
        return []

    def duel_odds(self, party: Party, named: str) -> Panel | None:
        """The exact odds of duels with the foes present, or with the kind that is named."""
        return None

    def who_died(self, event: Facts) -> str:
        """The name of the hero whose death the event records, if it records one."""
        return ""


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[Party]):
    """A rulebook's rules: the `RULES` of its `rulebook.py`."""

    system: str  # the name of its folder
    party_type: Any  # the class of Party, by which it is saved and loaded
    town: str  # where the heroes go between adventures
    lexicon: Lexicon
    heroes: HeroRules[Party]
    trials: TrialRules[Party]
    fights: FightRules[Party]
    display: DisplayRules[Party]
    resources: ResourceRules[Party] = field(default_factory=ResourceRules)
    downtime: DowntimeRules[Party] = field(default_factory=DowntimeRules)
    company: CompanyRules[Party] = field(default_factory=CompanyRules)
    plans: PlanRules[Party] = field(default_factory=PlanRules)
    overrides: OverrideRules[Party] = field(default_factory=OverrideRules)

    @property
    def title(self) -> str:
        return ABOUT[self.system].title
