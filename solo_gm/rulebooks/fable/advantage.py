"""The terms of a hero's Test of Mettle, what they can spend on it, and rolling it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from solo_gm.core.events import Turn
from solo_gm.core.offers import Shown
from solo_gm.core.text import listing, percent
from solo_gm.rulebooks.fable import mettle
from solo_gm.rulebooks.fable.heroes.hero import FableHero, Spend
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.mettle import TARGET, Mettle
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.terms import TrialOption


@dataclass(frozen=True)
class MettleTerms:
    """The terms of one hero's Test: its target, its Advantages and what can be spent."""

    hero: FableHero
    suits: tuple[str, ...] = ()  # the Special Skills that would do
    advantages: tuple[str, ...] = ()
    target: int = TARGET
    barred: str = ""  # why no Advantage can be had
    outright: str = ""  # why it cannot fail

    @property
    def free_advantages(self) -> tuple[str, ...]:
        """The Advantages that apply without spending anything."""
        if self.barred:
            return ()
        advantages = self.advantages
        if self.hero.aided:
            advantages += ("aid",)
        if self.hero.edge:
            advantages += (self.hero.edge,)
        return advantages

    @property
    def certainty(self) -> str:
        """Why the Test cannot fail, or "" if it can."""
        return self.outright or ("the blessing" if self.hero.blessed else "")

    def chance(self, spend: Spend = ()) -> Fraction:
        if self.certainty:
            return Fraction(1)
        return mettle.chance(len(self.free_advantages) + len(spend), self.target)

    def spends(self) -> list[Spend]:
        """The spends open to the hero, less any that would not improve the chance."""
        if self.barred:
            return [()]
        spends = self.hero.spends(self.suits)
        return [each for each in spends if not each or self.chance(each[1:]) < self.chance(each)]

    def test(self, spend: Spend, purpose: str, turn: Turn) -> Mettle:
        """Pay for the Test and roll it, using up aid, a blessing and an edge that counted.

        The GM rolls for a man-at-arms.
        """
        hero, certainty = self.hero, self.certainty
        advantages = self.free_advantages + hero.spend(spend)
        hero.aided, hero.blessed = False, hero.blessed if self.outright else 0
        if not (certainty or self.barred or len(advantages) > 2):
            hero.edge = ""
        if certainty:
            return Mettle((), None, None, self.target, (), passed=True, outright=certainty)
        return mettle.roll_mettle(turn, advantages, self.target, "" if hero.hired else purpose)


def prepared(party: FableParty, advantages: tuple[str, ...]) -> tuple[str, ...]:
    """The Advantages from preparation. HOUSE: there are none once the lights are out."""
    return () if party.dark else advantages


def odds(chance: Fraction) -> str:
    return "sure" if chance == 1 else percent(chance)


def means(takers: Mapping[Spend, MettleTerms]) -> list[TrialOption]:
    """The ways to take a Test. The plain one goes on the menu, with the others' odds as a hint."""
    plain = takers[()]
    chances = {spend: terms.chance(spend) for spend, terms in takers.items()}
    reason = plain.certainty or plain.barred or ", ".join(plain.free_advantages)
    hints = [odds(chances[()]) + (f" ({reason})" if reason else "")]
    singles = {spend[0]: chance for spend, chance in chances.items() if len(spend) == 1}
    for chance in sorted(set(singles.values())):
        sources = [source for source in singles if singles[source] == chance]
        hints.append(say("tests.odds_with", odds=odds(chance), sources=listing(sources, "or")))
    if any(len(spend) == 2 for spend in takers) and 1 not in singles.values():
        hints.append(say("tests.sure_with_both"))
    return [
        TrialOption(spend, f"with {' and '.join(spend)}", shown=Shown.CHOICES, chance=chance)
        if spend
        else TrialOption(odds="; ".join(hints), chance=chance)
        for spend, chance in chances.items()
    ]
