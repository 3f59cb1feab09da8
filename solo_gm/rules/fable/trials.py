"""Tests of Mettle outside a fight, and how the ways to buy Advantage are put to the player."""

from collections.abc import Iterable

from solo_gm.core.events import Turn
from solo_gm.core.questions import Shown
from solo_gm.core.text import listing
from solo_gm.rules.fable.events import MettleTested
from solo_gm.rules.fable.heroes import Hero
from solo_gm.rules.fable.mettle import TARGET, odds, roll_mettle
from solo_gm.rules.fable.party import Party
from solo_gm.rules.ruleset import Means, Trial, Verdict

Spend = tuple[str, ...]


def spend_words(spend: Spend) -> str:
    return f"with {' and '.join(spend)}" if spend else ""


def means_for(spends: Iterable[Spend], advantages: Spend, target: int = TARGET) -> list[Means]:
    """The plain Test goes on the menu, and its hint gives the odds of the rest."""
    paid = [spend for spend in spends if spend]
    hint = odds(len(advantages), target)
    if advantages:
        hint += f" ({', '.join(advantages)})"
    if singles := [spend[0] for spend in paid if len(spend) == 1]:
        hint += f"; {odds(len(advantages) + 1, target)} with {listing(singles, 'or')}"
    if len(paid) > len(singles):
        hint += "; sure with both"
    return [Means("", hint), *(Means(spend_words(spend), shown=Shown.CHOICES) for spend in paid)]


def _takers(party: Party, trial: Trial) -> dict[Spend, Hero]:
    """Each possible spend, and the hero best able to afford it."""
    takers: dict[Spend, Hero] = {(): party.living[0]}
    if trial.hard:
        return takers
    for hero in party.living:
        for spend in hero.spends(trial.tag, len(trial.advantages)):
            rival = takers.setdefault(spend, hero)
            if spend and hero.points(spend[0]).current > rival.points(spend[0]).current:
                takers[spend] = hero
    return takers


def means(party: Party, trial: Trial) -> list[Means]:
    if trial.hard:
        return [Means("", f"{odds(0)}; too hard for any Advantage")]
    return means_for(_takers(party, trial), trial.advantages)


def face(party: Party, trial: Trial, words: str, turn: Turn) -> Verdict:
    takers = _takers(party, trial)
    spend = next(spend for spend in takers if spend_words(spend) == words)
    hero = takers[spend]
    party.in_front = party.heroes.index(hero)
    roll = roll_mettle(turn.streams, () if trial.hard else trial.advantages + hero.spend(spend))
    turn.log(MettleTested(hero.name, trial.tag, trial.hard, roll))
    return Verdict(roll.passed, hero.name)
