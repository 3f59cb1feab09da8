"""Reading `cast ...`. Names come from the player's memory: none is listed, finished or mended."""

from collections.abc import Sequence
from functools import partial

from solo_gm.core import dice
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.questions import Blocked, Form, Offer, Question, Shown
from solo_gm.core.text import bare, excerpt, listing
from solo_gm.core.words import meaningful, names, split_at_means, tokens, words_of
from solo_gm.rulebooks.fable import advantage
from solo_gm.rulebooks.fable.combat import turn_order
from solo_gm.rulebooks.fable.heroes.hero import Combatant, FableHero, Spend
from solo_gm.rulebooks.fable.magic import casting
from solo_gm.rulebooks.fable.magic.events import SpellForgone, SpellForgotten
from solo_gm.rulebooks.fable.magic.spells import SPELLS, Casting, SpellName, SpellTarget
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.protocol import Surroundings

IN_A_FIGHT = Surroundings(fraught=True)
_NEEDS_A_USE = (SpellName.ZIP, SpellName.FLZ, SpellName.NAP)  # outside a fight


def question(party: FableParty, casters: Sequence[FableHero], place: Surroundings) -> Question:
    hero = max((h for h in casters if h.casts), key=lambda h: h.stamina.current, default=None)
    if hero is None:
        reason = "Casting takes a Special Skill for magic."
        if other := next((each for each in party.fighting if each.casts), None):
            reason += f" {other.name} has one, but it is {casters[0].name}'s turn."
        return Question([], bars=[Blocked("cast", "", reason)])
    speak = partial(_speak, party, hero, place)
    hints = [f"one might {listing(list(dict.fromkeys(place.openings.values())), 'or')}"]
    hints = hints if place.openings else ["from memory"]
    if place.fraught:
        footing = casting.footing(hero)
        plain = advantage.means(dict.fromkeys(footing.spends(), footing))[0]
        hints.append(f"at once {plain.hint}")
    shown = party.fight or place.openings or (hero.stamina.missing > 5 and not hero.doctored)
    form = Form("cast", speak, "cast SPELL" if shown else "", "; ".join(hints))
    by_heart = party.settings["memory"] == "on" and not place.in_town
    offers = [
        Offer("cast", words, partial(speak, words), shown=Shown.CHOICES)
        for words in ([] if by_heart else _castable(party, hero, place))
    ]
    return Question(offers, forms=[form])


def _castable(party: FableParty, hero: FableHero, place: Surroundings) -> list[str]:
    commands = []
    for name, spell in SPELLS.items():
        targets = [bare(each.name) for each in _targets(party, spell.aim)]
        for words in [f"{name} on {target}" for target in targets] or [name]:
            try:
                _read(party, hero, place, name, tokens(words)[1:])
            except Refusal:
                continue
            commands += [str(words)] * (not spell.needs or spell.needs in party.pack)
    return commands


def _speak(party: FableParty, hero: FableHero, place: Surroundings, text: str, turn: Turn) -> None:
    words = [word for word in tokens(text) if word != "spell"]
    said = next(iter(meaningful(words)), "")
    if not said:
        raise Refusal("Say which spell, as in: cast NAME, or cast NAME at FOE with luck.")
    if said.upper() in list(SpellName):
        rest = words[words.index(said) + 1 :]
        casting.begin(party, _read(party, hero, place, SpellName(said.upper()), rest), turn)
    elif party.fight:
        turn.log(SpellForgotten(hero.name, said[:20].upper()))
        turn_order.end_action(party, party.fight, turn)
    else:
        raise Refusal(f"Nothing answers to {excerpt(said)}. It costs you nothing to think again.")


def _read(
    party: FableParty, hero: FableHero, place: Surroundings, name: SpellName, words: list[str]
) -> Casting:
    whom, means = split_at_means(words)
    opening = name.lower() in place.openings
    if not party.fight and name in _NEEDS_A_USE and not opening:
        raise Refusal("There is nothing here to use that on, so you save your STAMINA.")
    aim = SPELLS[name].aim
    target = _target(party, hero, aim, whom)
    if name is SpellName.DOC and isinstance(target, FableHero) and not opening:
        if target.doctored:
            raise Refusal(f"{target.name} must sleep in a good bed before that can work again.")
        if not target.stamina.missing:
            raise Refusal(f"{target.name} has lost no STAMINA, so you save your own.")
    if name is SpellName.BLS and isinstance(target, FableHero) and target.blessed and not opening:
        raise Refusal(f"{target.name} is blessed already, so you save your STAMINA.")
    spend = _spend(hero, place, means)
    return Casting(hero.name, name, target.name if target else "", spend, place.fraught, opening)


def _targets(party: FableParty, aim: SpellTarget) -> Sequence[Combatant]:
    if aim is SpellTarget.HERO:
        return party.at_hand
    return party.fight.present_foes if party.fight and aim is not SpellTarget.NOBODY else []


def _target(
    party: FableParty, hero: FableHero, aim: SpellTarget, words: list[str]
) -> Combatant | None:
    targets = _targets(party, aim)
    if not targets:
        return None
    if aim is SpellTarget.HERO and (not words or words[0] in ("me", "myself", "self")):
        return hero
    found = [each for each in targets if names(words, each.name)]
    found = [each for each in found if words == words_of(each.name)] or found
    if aim is SpellTarget.FOE_OR_NOBODY and (
        not words or words[0] in ("behind", "door", "exit", "way")
    ):
        return None
    if len(found) != 1:
        whom = listing([each.name for each in found or targets], "or")
        raise Refusal(f"On whom? Add {whom} to the line.")
    return found[0]


def _spend(hero: FableHero, place: Surroundings, words: list[str]) -> Spend:
    """Whatever else comes after "with", such as the component, is only colour."""
    spends = casting.footing(hero).spends() if place.fraught else [()]
    sources = ("luck", *hero.special_skills)
    asked = {source for source in sources if words and names(words_of(source), " ".join(words))}
    for spend in spends:
        if set(spend) == asked:
            return spend
    raise Refusal(
        f"You cannot spend {listing(sorted(asked))} on this: there is none left, it does not "
        "suit, or it would add nothing."
    )


def warning(party: FableParty, warned: Casting) -> Question:
    hero, cost = party.named(warned.caster), SPELLS[warned.spell].cost
    totals = dice.chances(cost).items()
    fatal = sum(chance for total, chance in totals if total > hero.stamina.current)
    risk = (
        f"{round(100 * fatal)} times in 100 that is death" if fatal else "that could be a knock-out"
    )
    return Question(
        [
            Offer(
                "pass", "", partial(_think_again, party, hero), hint="nothing is lost", aka="stop"
            ),
            Offer("cast", "it anyway", partial(casting.cast, party, warned)),
        ],
        f"It costs {cost} STAMINA and {hero.name} has {hero.stamina.current}: {risk}. Cast it?",
        busy="First decide about the spell.",
    )


def _think_again(party: FableParty, hero: FableHero, turn: Turn) -> None:
    party.warned = None
    turn.log(SpellForgone(hero.name))
