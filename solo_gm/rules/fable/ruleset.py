"""Quarrel + Fable as the scene driver sees it."""

from collections.abc import Sequence

from pydantic_core import to_jsonable_python

from solo_gm.core.events import Event, Facts, Turn
from solo_gm.core.questions import Panel, Question
from solo_gm.rules.fable import actions, combat, creation, health, panels, stakes, trials
from solo_gm.rules.fable.foes import BESTIARY, Creature
from solo_gm.rules.fable.heroes import SKILL_TAGS
from solo_gm.rules.fable.party import Party
from solo_gm.rules.fable.weapons import WEAPONS
from solo_gm.rules.options import Difficulty
from solo_gm.rules.ruleset import Lexicon


class Fable:
    system = "fable"
    title = "Quarrel + Fable"
    blurb = "dice; one indebted hero in a grimy, odd land"
    help: Sequence[tuple[str, str]] = (
        ("... with luck", "spend LUCK, or a fitting Special Skill, for Advantage: 2 with luck"),
        ("eat, rest", "a Provision restores d3 STAMINA, or d6 once you rest by a fire"),
        ("attack, flee", "in a fight; also wait, eat, and aid an ally"),
    )
    usual_heroes = 1
    party_type = Party
    lexicon = Lexicon(
        tags=SKILL_TAGS,
        stakes=stakes.STAKES,
        foes=list(BESTIARY),
        foe_model=Creature,
        slots=("hero", "creditor", "weapon"),
    )

    means = staticmethod(trials.means)
    face = staticmethod(trials.face)
    start_fight = staticmethod(combat.start)
    finish_fight = staticmethod(combat.finish)
    respite = staticmethod(actions.respite)
    holds = staticmethod(stakes.holds)
    change = staticmethod(stakes.change)
    status = staticmethod(panels.status)

    def muster(self, heroes: int, difficulty: Difficulty, turn: Turn) -> Party:
        return creation.muster(heroes, turn)

    def question(self, party: Party) -> Question | None:
        if party.unanswered:
            return creation.question(party)
        return actions.fight_question(party, party.fight) if party.fight else None

    def no_camp(self, party: Party) -> str:
        reason = health.cannot_eat(party, party.living)
        return reason and f"A camp is for eating by a fire. {reason}"

    def conclude(self, party: Party, success: bool, turn: Turn) -> None:
        for hero in party.living:
            health.sleep(hero)

    def advice(self, party: Party) -> Event | None:
        return None

    def names(self, party: Party) -> list[str]:
        return [hero.name for hero in party.living]

    def slots(self, party: Party) -> Facts:
        hero = party.heroes[0]
        weapon = WEAPONS[hero.weapons[0]].name
        return {"hero": hero.name, "creditor": hero.creditor, "weapon": weapon}

    def sheets(self, party: Party) -> list[Panel]:
        return [panels.sheet(hero) for hero in party.heroes]

    def belongings(self, party: Party) -> list[str]:
        weapons = [WEAPONS[key].name for hero in party.living for key in hero.weapons]
        return weapons + panels.supplies(party)

    def public(self, party: Party) -> Facts:
        foes = party.fight.foes if party.fight else []
        supplies = {"coins": party.coins, "provisions": party.provisions}
        return {**to_jsonable_python({"heroes": party.heroes, "foes": foes}), **supplies}
