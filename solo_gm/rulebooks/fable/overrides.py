"""The scores that a player may overrule."""

from functools import partial

from solo_gm.rulebooks.fable.combat.foes import Trait
from solo_gm.rulebooks.fable.heroes.hero import Combatant, FableHero, Score, label
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.terms import AdjustableScore

MOST = 999
MOST_SCORE = 99  # the most SKILL that a foe can have; and odds works through every STAMINA
LEAST_SKILL = 3  # a point for each Special Skill of a trade


def adjustable_scores(party: FableParty) -> list[AdjustableScore]:
    found = [score for hero in party.living for score in _of_hero(hero)]
    for man in (each for each in party.heroes if each.hired and not each.dead):
        found += [_skill(man, 1), *_current_and_initial("STAMINA", man.name, man.stamina, 1)]
    found += [_plain("coins", "", party, "coins"), _plain("Provisions", "", party, "provisions")]
    for foe in party.fight.present_foes if party.fight else []:
        found.append(_skill(foe, 1))
        if not foe.has(Trait.SPECTRAL):
            found += _current_and_initial("STAMINA", foe.name, foe.stamina, 1)
    return found


def _of_hero(hero: FableHero) -> list[AdjustableScore]:
    skills = hero.special_skills.items()
    return [
        _skill(hero, LEAST_SKILL),
        *_current_and_initial("STAMINA", hero.name, hero.stamina, 1),
        *_current_and_initial("LUCK", hero.name, hero.luck, 0),
        *(
            score
            for name, skill in skills
            for score in _current_and_initial(label(name), hero.name, skill, 0)
        ),
        _plain("xp", hero.name, hero, "xp"),
        _plain("debt", hero.name, hero, "debt"),
    ]


def _skill(who: Combatant, least: int) -> AdjustableScore:
    return AdjustableScore(
        "SKILL", who.name, who.skill, least, MOST_SCORE, partial(setattr, who, "skill")
    )


def _plain(name: str, owner: str, holder: object, field: str) -> AdjustableScore:
    return AdjustableScore(
        name, owner, getattr(holder, field), 0, MOST, partial(setattr, holder, field)
    )


def _current_and_initial(name: str, owner: str, score: Score, least: int) -> list[AdjustableScore]:
    """The current and Initial values of a score. Setting one moves the other if it must."""

    def set_current(value: int) -> None:
        score.current, score.initial = value, max(score.initial, value)

    def set_initial(value: int) -> None:
        score.initial, score.current = value, min(score.current, value)

    most = max(MOST_SCORE, score.initial)
    return [
        AdjustableScore(name, owner, score.current, least, most, set_current),
        AdjustableScore(
            f"Initial {name}",
            owner,
            score.initial,
            1,
            most,
            set_initial,
            say("heroes.initial_score"),
        ),
    ]
