"""The heroes as people: how they are, and who may join or leave."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from solo_gm.core.entities import hero_id
from solo_gm.core.events import Turn
from solo_gm.rulebooks.company import Applicant, Fitness, Member, with_object
from solo_gm.rulebooks.protocol import CompanyRules
from solo_gm.rulebooks.querulents import creation
from solo_gm.rulebooks.querulents.combat.field import Fighter
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.party import QuerulentsParty


class QuerulentsCompany(CompanyRules[QuerulentsParty]):
    def members(self, party: QuerulentsParty) -> list[Member]:
        return [
            Member(hero_id(at), hero.name, hero.pronoun, hero.concept, *state)
            for at, hero in enumerate(party.heroes)
            for state in [_in_a_fight(party.fight[hero_id(at)]) if party.fight else _at_ease(hero)]
        ]

    def set_pronoun(self, party: QuerulentsParty, name: str, pronoun: str) -> None:
        next(hero for hero in party.heroes if hero.name == name).pronoun = pronoun

    def dismiss(self, party: QuerulentsParty, name: str) -> None:
        party.heroes = [hero for hero in party.heroes if hero.name != name]
        party.size -= 1

    def applicants(
        self, party: QuerulentsParty, count: int, taken: Collection[str], turn: Turn
    ) -> list[Applicant]:
        drawn: list[QuerulentsHero] = []
        for _ in range(count):
            drawn.append(creation.recruit(replace(party, size=party.size + 1), turn, drawn, taken))
        return [Applicant(hero.name, _note(hero), partial(_join, party, hero)) for hero in drawn]


def _in_a_fight(fighter: Fighter) -> tuple[Fitness, str]:
    if not fighter.standing:
        return Fitness.DOWN, "Taken Out"
    pool, full = fighter.pool, fighter.original_pool
    state = Fitness.WELL if pool >= full else Fitness.HURT if 2 * pool > full else Fitness.BAD
    return state, f"Combat Pool {pool}/{full}, Momentum {fighter.momentum}"


def _at_ease(hero: QuerulentsHero) -> tuple[Fitness, str]:
    left, full = sum(map(hero.uses_left, hero.abilities)), sum(hero.abilities.values())
    state = Fitness.WELL if left >= full else Fitness.TIRED if left else Fitness.SPENT
    uses = ", ".join(f"{a.title()} {hero.uses_left(a)}/{n}" for a, n in hero.abilities.items())
    return (
        (Fitness.HURT, f"Taken Out in the last fight; {uses}") if hero.taken_out else (state, uses)
    )


def _note(hero: QuerulentsHero) -> str:
    abilities = " and ".join(each.title() for each in hero.abilities)
    figures = f"{hero.temperament} {hero.class_name}, {abilities}, {with_object(hero.pronoun)}"
    return f"{figures}: {hero.concept}"


def _join(party: QuerulentsParty, hero: QuerulentsHero, turn: Turn) -> None:
    party.size += 1
    creation.enlist(party, hero, turn)
