"""What a foe does with its turn."""

from solo_gm.core import dice
from solo_gm.core.events import Turn
from solo_gm.core.streams import Stream
from solo_gm.rulebooks.fable.advantage import MettleTerms
from solo_gm.rulebooks.fable.combat import attacks, blows
from solo_gm.rulebooks.fable.combat.foes import Bile, Foe, Trait
from solo_gm.rulebooks.fable.events import BileDodged, BileDrawn, BileSpat, FoeFreed, FoeWithdrew
from solo_gm.rulebooks.fable.heroes.health import note_wound
from solo_gm.rulebooks.fable.heroes.hero import FableHero, Spend
from solo_gm.rulebooks.fable.magic.spells import SpellName
from solo_gm.rulebooks.fable.party import FableFight, FableParty

BILE = "3d6"
IN_LINE = 2  # HOUSE: how many heroes the bile can catch


def take_turn(party: FableParty, fight: FableFight, foe: Foe, turn: Turn) -> None:
    """Play a foe's turn. A hold on it lasts until the first turn that it really takes."""
    holds, foe.holds = foe.holds, {why: left - 1 for why, left in foe.holds.items() if left}
    if foe.holds:
        return
    if holds:
        turn.log(FoeFreed(foe, list(holds)[-1]))
    targets = [hero for hero in party.fighting if attacks.can_reach(party, foe, hero)]
    if not targets:
        foe.withdrawn = True
        turn.log(FoeWithdrew(foe, foe.kind))
    elif foe.bile is Bile.DRAW:
        foe.bile = Bile.SPIT
        turn.log(BileDrawn(foe, foe.kind))
    elif foe.bile is Bile.SPIT:
        foe.bile = Bile.BITE
        caught = turn.streams.sample(Stream.DM, targets, min(IN_LINE, len(targets)))
        fight.dodging = [hero.name for hero in caught]
        turn.log(BileSpat(foe, list(fight.dodging)))
    else:
        foe.bile = Bile.DRAW if foe.has(Trait.BREATH) else Bile.BITE
        blows.foe_attacks(party, fight, foe, turn.streams.pick(Stream.DM, targets), turn)


def dodge_terms(party: FableParty, hero: FableHero) -> MettleTerms:
    """The terms of a Test to dodge bile. HOUSE: mist and a soaking give Advantage."""
    helps = {SpellName.FOG: "the mist", SpellName.WET: "the soaking"}
    return MettleTerms(hero, ("disengage",), tuple(helps[s] for s in helps if s in party.in_force))


def dodge(party: FableParty, fight: FableFight, spend: Spend, turn: Turn) -> None:
    hero = party.named(fight.dodging.pop(0))
    roll = dodge_terms(party, hero).test(spend, "to dodge the bile", turn)
    damage = 0 if roll.passed else dice.roll(BILE, turn.streams).total
    hero.stamina.current -= damage
    turn.log(BileDodged(hero, roll, damage, hero.stamina.current))
    if damage:
        note_wound(party, hero, damage, turn)
