"""Tests of Mettle for a trial. The best hero takes it, or in a fight the one whose turn it is."""

from solo_gm.core.events import Turn
from solo_gm.rulebooks.fable import advantage
from solo_gm.rulebooks.fable.advantage import MettleTerms, prepared
from solo_gm.rulebooks.fable.combat.bestiary import foes_of
from solo_gm.rulebooks.fable.events import MettleTested
from solo_gm.rulebooks.fable.heroes import advancement
from solo_gm.rulebooks.fable.heroes.hero import FableHero, Spend
from solo_gm.rulebooks.fable.heroes.weapons import BUCKLE, GNOMAD, TONGUE
from solo_gm.rulebooks.fable.magic.spells import SpellName
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.town.wares import GEAR
from solo_gm.rulebooks.terms import Trial, TrialOption, TrialResult

SUBJECTS = ("birds",)

# HOUSE, but for the Tongue: what gives Advantage on each kind of Test, and its name on the menu.
_HELPS = (
    (TONGUE, "the Tongue", ("charm", "intimidate")),
    ("tools", "tools", ("tinker",)),
    ("instrument", "music", ("charm",)),
    ("jewelry", "jewelry", ("bluff",)),
    ("map", "the map", ("navigate",)),
    (SpellName.FOG, "the mist", ("sneak", "disengage")),
    (SpellName.USH, "the silence", ("sneak",)),
    (SpellName.NET, "the web", ("disengage",)),
    (SpellName.EAT, "the feast", ("charm",)),
    (SpellName.FLW, "flight", ("climb", "swim", "disengage")),
)
_HELPS_OUTDOORS = (("horse", "the horse", ("disengage",)), ("vessel", "the punt", ("swim",)))


def trial_terms(party: FableParty, hero: FableHero, trial: Trial) -> MettleTerms:
    """The terms of one hero's Test for a trial."""
    having = {*party.pack, *party.in_force, *hero.relics, *([SpellName.FLW] if hero.flying else [])}
    having -= {key for key, ware in GEAR.items() if ware.name in trial.advantages}  # counted once
    helps = _HELPS + (_HELPS_OUTDOORS if trial.outdoors else ())
    advantages = [name for key, name, tags in helps if key in having and trial.tag in tags]
    if BUCKLE in having and "birds" in trial.about:
        advantages.append("the buckle")
    barred = "too hard for any Advantage" if trial.hard else ""
    if trial.handicap:
        barred = say("tests.handicap", handicap=trial.handicap)
    if hero.arrow and trial.tag == "sneak":
        barred = "no Advantage, with that arrow overhead"
    at_home = GNOMAD in hero.weapons and trial.tag == "navigate" and not trial.outdoors
    # HOUSE: the pick makes no optional plan sure, or its gain would be free in every scene.
    if at_home and trial.optional:
        advantages.append("the gnomad pick")
    free = prepared(party, trial.advantages) + tuple(advantages)
    return MettleTerms(
        hero,
        (trial.tag,),
        free[:1] if trial.never_sure else free,
        barred=barred,
        outright="the gnomad pick" if at_home and not trial.optional else "",
    )


def _best_terms_by_spend(party: FableParty, trial: Trial) -> dict[Spend, MettleTerms]:
    """For each possible spend, the hero with the best chance, and then the most points left."""

    def merit(spend: Spend, each: MettleTerms) -> tuple[object, ...]:
        return each.chance(spend), [each.hero.points(source).current for source in spend]

    takers: dict[Spend, MettleTerms] = {}
    heroes = [party.heroes[party.fight.to_act[0]]] if party.fight else party.living
    for each in (trial_terms(party, hero, trial) for hero in heroes):
        for spend in each.spends():
            if spend not in takers or merit(spend, each) > merit(spend, takers[spend]):
                takers[spend] = each
    plain = takers[()].chance()
    better = {spend for spend, each in takers.items() if each.chance(spend) > plain}
    better -= {spend for spend in better if trial.never_sure and takers[spend].chance(spend) == 1}
    return {spend: each for spend, each in takers.items() if not spend or spend in better}


def options(party: FableParty, trial: Trial) -> list[TrialOption]:
    return advantage.means(_best_terms_by_spend(party, trial))


def resolve(party: FableParty, trial: Trial, spend: Spend, turn: Turn) -> TrialResult:
    takers = _best_terms_by_spend(party, trial)
    hero = takers[spend].hero
    party.in_front = party.heroes.index(hero)
    roll = takers[spend].test(spend, "to Test your Mettle", turn)
    turn.log(MettleTested(hero, trial.tag, trial.hard, roll))
    if roll.passed and trial.rival:
        advancement.best(party, foes_of([trial.rival]), "contests", turn)
    return TrialResult(roll.passed, hero.name, hero_id=party.id_of(hero))
