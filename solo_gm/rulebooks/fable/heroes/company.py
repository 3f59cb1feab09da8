"""The heroes and men-at-arms as people: how they are, and who may join or leave."""

from collections.abc import Collection
from functools import partial

from solo_gm.core.events import Turn
from solo_gm.rulebooks.company import Applicant, Fitness, Member, with_object
from solo_gm.rulebooks.fable.heroes import creation
from solo_gm.rulebooks.fable.heroes.hero import FableHero
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.protocol import CompanyRules


class FableCompany(CompanyRules[FableParty]):
    def members(self, party: FableParty) -> list[Member]:
        return [
            Member(
                party.id_of(hero),
                hero.name,
                hero.pronoun,
                hero.name if hero.hired else _trade(hero),
                _fitness(party, hero),
                f"STAMINA {hero.stamina}" + (", infected" if hero.infected else ""),
                hero.creditor if hero.debt else "",
                bool(hero.hired),
            )
            for hero in party.company
        ]

    def set_pronoun(self, party: FableParty, name: str, pronoun: str) -> None:
        party.named(name).pronoun = pronoun

    def dismiss(self, party: FableParty, name: str) -> None:
        hero = party.named(name)
        party.heroes.remove(hero)
        party.in_front = 0
        if not hero.hired:
            party.size -= 1

    def applicants(
        self, party: FableParty, count: int, taken: Collection[str], turn: Turn
    ) -> list[Applicant]:
        """Roll heroes who could join. HOUSE: with no Provisions, which could else be farmed."""
        drawn = [hero for hero, _ in creation.roll_heroes(party, count, turn, taken)]
        return [Applicant(hero.name, _note(hero), partial(_join, party, hero)) for hero in drawn]


def _trade(hero: FableHero) -> str:
    first = tuple(hero.special_skills)[:3]
    return next((trade for trade, skills in creation.TRADES.items() if skills == first), "")


def _fitness(party: FableParty, hero: FableHero) -> Fitness:
    if party.fight and hero.name in party.fight.fled:
        return Fitness.AWAY
    if not hero.standing:
        return Fitness.DOWN
    if 2 * hero.stamina.current <= hero.stamina.initial:
        return Fitness.BAD
    return Fitness.HURT if hero.stamina.missing or hero.infected else Fitness.WELL


def _note(hero: FableHero) -> str:
    scores = f"SKILL {hero.skill}, STAMINA {hero.stamina.initial}, LUCK {hero.luck.initial}"
    return f"{_trade(hero)}, {with_object(hero.pronoun)}: {scores}"


def _join(party: FableParty, hero: FableHero, turn: Turn) -> None:
    party.size += 1
    party.heroes.insert(len(party.living), hero)
    creation.present(hero, turn)
