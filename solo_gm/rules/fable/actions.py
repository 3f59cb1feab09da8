"""What a hero can do, in a fight and between fights, as questions for the player."""

from collections.abc import Callable
from functools import partial

from solo_gm.core.events import Turn
from solo_gm.core.questions import Bar, Offer, Question, Shown
from solo_gm.core.text import bare, capital
from solo_gm.rules.fable import combat, health, panels
from solo_gm.rules.fable.attacks import weapon_against
from solo_gm.rules.fable.heroes import Hero
from solo_gm.rules.fable.mettle import TARGET
from solo_gm.rules.fable.party import Fight, Party
from solo_gm.rules.fable.trials import Spend, means_for

WORTH_EATING = 3  # STAMINA lost before a Provision goes on the menu


def fight_question(party: Party, fight: Fight) -> Question:
    hero = combat.acting_hero(party, fight)
    aided = combat.aid_for(fight, hero)
    offers: list[Offer] = []
    bars: list[Bar] = []
    for foe in fight.standing_foes:
        if weapon := weapon_against(hero, foe):
            advantages = combat.attack_advantages(fight, hero, foe, weapon)
            act = partial(combat.attack, party, fight, foe, weapon)
            offers += _tested("attack", bare(foe.name), act, hero, advantages, target=foe.skill)
        else:
            reason = f"{capital(foe.name)} keeps out of reach. Wait, and counter when it misses."
            bars.append(Bar("attack", bare(foe.name), reason))
    waiting = Shown.MENU if bars else Shown.CHOICES
    offers.append(
        Offer("wait", "", partial(combat.wait, party, fight), hint="only counter", shown=waiting)
    )
    for ally in party.fighting:
        if ally is not hero and ally.name not in fight.aided:
            offers += _tested(
                "aid", ally.name, partial(combat.aid, party, fight, ally), hero, aided
            )
    if len(party.fighting) == 1:
        bars.append(Bar("aid", "", "There is nobody here to aid."))
    if reason := health.cannot_eat(party, [hero]):
        bars.append(Bar("eat", "", reason))
    else:
        offers.append(_meal(party, hero, "", "d3", partial(combat.eat, party, fight)))
    offers += _tested("flee", "", partial(combat.flee, party, fight), hero, aided, tag="disengage")
    prompt = f"{hero.name} acts." if len(party.heroes) > 1 else ""
    return Question(
        offers, prompt, panels.board(party, fight), bars, busy="You are in a fight.", topic="fight"
    )


def respite(party: Party, at_camp: bool) -> Question:
    if reason := health.cannot_eat(party, party.living):
        return Question([], bars=[Bar("eat", "", reason)])
    hurt = [hero for hero in party.living if hero.stamina.missing]
    return Question(
        [
            _meal(
                party,
                hero,
                f"for {hero.name}" if len(party.heroes) > 1 else "",
                "d6" if at_camp else "d3",
                partial(health.eat, party, hero, at_camp),
            )
            for hero in hurt
        ]
    )


def _meal(party: Party, hero: Hero, whose: str, die: str, act: Callable[[Turn], None]) -> Offer:
    return Offer(
        "eat",
        f"a Provision {whose}".strip(),
        act,
        hint=f"+{die} STAMINA (now {hero.stamina}); {party.provisions} left",
        shown=Shown.MENU if hero.stamina.missing >= WORTH_EATING else Shown.CHOICES,
        aka="food ration",
    )


def _tested(
    verb: str,
    whom: str,
    act: Callable[[Spend, Turn], None],
    hero: Hero,
    advantages: tuple[str, ...],
    tag: str = "",
    target: int = TARGET,
) -> list[Offer]:
    """An action that takes a Test: one offer for each thing that could be spent on it."""
    spends = hero.spends(tag, len(advantages))
    return [
        Offer(verb, whom, partial(act, spend), means=way.words, hint=way.hint, shown=way.shown)
        for spend, way in zip(spends, means_for(spends, advantages, target), strict=True)
    ]
