"""What each spell does once it goes off."""

from solo_gm.core.events import Turn, Who
from solo_gm.core.throws import throw
from solo_gm.rulebooks.fable.combat.foes import Foe, Hold, Trait
from solo_gm.rulebooks.fable.events import FoeHeld
from solo_gm.rulebooks.fable.heroes.hero import FableHero
from solo_gm.rulebooks.fable.magic.events import SpellFizzled, SpellWorked
from solo_gm.rulebooks.fable.magic.spells import SPELLS, Casting, SpellName, SpellTarget
from solo_gm.rulebooks.fable.party import FableFight, FableParty

FIVE_MINUTES = 30  # HOUSE: a round is ten seconds
FEAST = SOAKING = 2  # HOUSE: the turns that a foe loses to each


def release(party: FableParty, fight: FableFight, hero: FableHero, turn: Turn) -> None:
    """Make the hero's delayed spell take effect, if there is one."""
    for casting in [each for each in fight.delayed if each.caster == hero.name]:
        fight.delayed.remove(casting)
        take_effect(party, casting, turn)


def take_effect(party: FableParty, casting: Casting, turn: Turn) -> None:
    caster, spell = party.named(casting.caster), casting.spell
    foes = party.fight.present_foes if party.fight else []
    if spell in (SpellName.FLW, SpellName.ZIP) and not caster.standing:
        return  # they move the caster, who is past moving
    aim = party.at_hand if SPELLS[spell].aim is SpellTarget.HERO else foes
    target = next((each for each in aim if each.name == casting.target), None)
    if casting.target and target is None:
        turn.log(SpellFizzled(caster, spell))
        return
    ally: Who = target if isinstance(target, FableHero) else ""
    foe: Who = target if isinstance(target, Foe) else ""
    worked = SpellWorked(caster, spell, ally, foe, ally is caster, bool(foes), casting.opening)
    if isinstance(target, FableHero):
        worked.healed = _on_hero(spell, caster, target)
    turn.log(worked)
    if isinstance(target, Foe):
        _on_foe(spell, target, turn)
    elif target is None:
        _on_the_scene(party, spell, caster, turn)


def _on_hero(spell: SpellName, caster: FableHero, target: FableHero) -> int:
    if spell is SpellName.BLS:
        target.blessed = 2  # HOUSE: this scene and the next
        return 0
    target.doctored = True
    return target.stamina.restore(max(0, caster.stamina.current))


def _on_foe(spell: SpellName, foe: Foe, turn: Turn) -> None:
    if spell is SpellName.NET:
        _hold(foe, Hold.WEBBED, 0 if foe.has(Trait.SPECTRAL) else 1, turn)
    else:
        why, die = (Hold.FROZEN, "d6") if spell is SpellName.FLZ else (Hold.ASLEEP, "d3")
        _hold(foe, why, throw(die, "for how many rounds it lasts", turn).total, turn)


def _on_the_scene(party: FableParty, spell: SpellName, caster: FableHero, turn: Turn) -> None:
    fight = party.fight if party.fight and party.fight.present_foes else None
    if spell is SpellName.FLW:
        caster.flying = FIVE_MINUTES + 1  # the count drops as each round starts
    elif spell is SpellName.ZIP and fight:
        fight.fled.append(caster.name)
    elif spell is SpellName.WET and not fight:
        party.stow("jug", -1)
        party.stow("water", 1)
    elif spell not in (SpellName.ZIP, SpellName.FLZ, SpellName.NAP, *party.in_force):
        party.in_force.append(spell)
    if fight and spell is SpellName.EAT:
        bait(fight, Trait.GREEDY, FEAST, turn)
    for foe in fight.present_foes if fight and spell is SpellName.WET else []:
        if foe.has(Trait.FIERY):
            foe.traits.remove(Trait.FIERY)
            _hold(foe, Hold.DOUSED, SOAKING, turn)


def bait(fight: FableFight, trait: Trait, turns: int, turn: Turn) -> None:
    """Distract the foes that have this trait. HOUSE: each falls for it once."""
    for foe in fight.present_foes:
        if foe.has(trait) and not foe.holds:
            foe.traits.remove(trait)
            _hold(foe, Hold.BAITED, turns, turn, by=trait)


def _hold(foe: Foe, why: Hold, turns: int, turn: Turn, by: str = "") -> None:
    if turns:
        foe.hold(why, turns)
    turn.log(FoeHeld(foe, foe.kind, why, turns, by))
