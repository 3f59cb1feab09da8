"""Questions about a special, a power, held points or a Take Out, with what each answer leads to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.offers import Act, Offer, Shown, decline
from solo_gm.core.questions import Question
from solo_gm.core.text import listing, slug
from solo_gm.rulebooks.querulents import panels
from solo_gm.rulebooks.querulents.combat import outlook, round_steps
from solo_gm.rulebooks.querulents.combat.field import Fighter
from solo_gm.rulebooks.querulents.combat.fight import BidFight, RoundStage, Step
from solo_gm.rulebooks.querulents.combat.specials import spare_momentum
from solo_gm.rulebooks.querulents.combat.tactics import Move, Option, Outlook
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.traits import EFFECTS, Feature, Special

_SIDES = {
    "attack": "hit strike blow offense offence damage",
    "defense": "block guard parry defend",
    "both": "each split half evenly",
}


def option_question(fight: BidFight, then_play_on: Callable[[Act], Act]) -> Question:
    step = fight.agenda[0]
    hero, options = fight[step.who], round_steps.options(fight, step)
    otherwise = outlook.weigh(fight, options)
    outlooks = [each for each in (otherwise, *(option.outlook for option in options)) if each]
    # A foe who is out whatever the answer is not worth repeating against each.
    foes = frozenset(foe.id for foe in fight.field.side(False))
    settled = foes.intersection(*(each.out for each in outlooks))

    def offer(option: Option, shown: Shown) -> Offer:
        (verb, noun), action = _words(fight, option), action_for(option)
        if option.what is Move.AVOID and shown is not Shown.MENU:
            noun, action = "paying", replace(action, amount=option.amount)
        act = then_play_on(partial(round_steps.choose, fight, option))
        note = _note(fight, hero, option, settled) if shown is Shown.MENU else ""
        return Offer(action, act, verb, noun, note=note, shown=shown, aka=_aka(fight, option))

    offers = [offer(o, Shown.MENU) for o in (options[:1] if step.what is Move.AVOID else options)]
    if step.what is Special.LEADER and otherwise:
        listed = _worth_listing(outlooks)
        offers = [
            each if place in listed else replace(each, shown=Shown.NOWHERE)
            for place, each in enumerate(offers, 1)
        ]
    offers += [offer(option, Shown.NOWHERE) for option in _other_amounts(fight, options)]
    if step.what is not Feature.SURGE_OF_POWER:
        note = (
            _leads_to(fight, hero, otherwise, settled) if otherwise else say("combat.keep_momentum")
        )
        note = say("combat.be_taken_out") if step.what is Move.AVOID else note
        offers.append(decline(then_play_on(partial(round_steps.choose, fight, None)), note))
    unsettled = fight.revealed and Step(RoundStage.AWARD) in fight.agenda
    panel = panels.totals(fight, hero) if unsettled else None
    prompt = _prompt(hero, step)
    if outlooks and (specials := _specials_to_come(fight)):
        prompt += " " + say("combat.specials_to_come", specials=listing(specials))
    return Question(
        offers,
        prompt,
        panel,
        busy=say("combat.round_waits"),
        topic=str(step.what),
    )


def _other_amounts(fight: BidFight, options: list[Option]) -> list[Option]:
    """The options for amounts off the menu: any for a Leader to move, and any mix to avoid with."""
    if options[0].what is not Special.LEADER:
        return options if options[0].what is Move.AVOID else []
    leader = fight[options[0].who]
    taken = [(option.other, option.target, option.amount) for option in options]
    pairs = {(option.other, option.target): option for option in options}
    return [
        replace(option, amount=amount)
        for pair, option in pairs.items()
        for amount in range(1, spare_momentum(leader, fight[option.other]) + 1)
        if (*pair, amount) not in taken
    ]


def action_for(option: Option) -> Action:
    """The action that takes an option. A Take Out is avoided with Momentum first."""
    if option.what is Move.AVOID:
        return Action(ActionKind.DEFEND)
    name = slug(f"{option.what} {_side(option)}")
    amount = option.amount if option.what is Special.LEADER else None
    others = (option.other,) if option.other else ()
    return Action(ActionKind.USE, option.target, name, others, amount=amount)


def _side(option: Option) -> str:
    """Where an option's added points go, if it adds any."""
    if option.what not in (Feature.SURGE_OF_POWER, Special.STRIKER):
        return ""
    return "attack" if not option.defense else "defense" if not option.attack else "both"


def _words(fight: BidFight, option: Option) -> tuple[str, str]:
    target, other = (
        panels.short(fight.field, fight[who]) if who else ""
        for who in (option.target, option.other)
    )
    match option.what:
        case Move.TAKE_OUT:
            return "take", f"out {target}"
        case Move.AVOID:
            return "avoid", "it"
        case Special.LEADER:
            return "give", f"{target} Momentum from {other}"
        case Special.DEFENDER:
            return "defend", f"{target} from {other}"
        case Feature.SURGE_OF_POWER | Special.STRIKER:
            return "use", f"{option.what.split()[0]} on {_side(option)}"
        case _:
            return "use", f"{option.what} on {target}" if target else str(option.what)


def _specials_to_come(fight: BidFight) -> list[str]:
    """The specials that may yet be bought this round, which no outlook allows for."""
    later = [(fight[e.who], e.what) for e in fight.agenda[1:] if isinstance(e.what, Special)]
    return [f"{hero.name}'s {special}" for hero, special in later if fight.can_pay(hero)]


def _aka(fight: BidFight, option: Option) -> str:
    names = [fight[who].name for who in (option.target, option.other) if who]
    return " ".join([str(option.what), "special", *names, _SIDES.get(_side(option), "")])


def _prompt(hero: Fighter, step: Step) -> str:
    match step.what:
        case Move.TAKE_OUT:
            return say("combat.opening", hero=hero.name, momentum=hero.momentum)
        case Move.AVOID:
            mix = " " + say("combat.how_to_mix") if hero.momentum and hero.pool else ""
            return say("combat.avoid_prompt", hero=hero.name, cost=hero.original_pool) + mix
        case Feature.SURGE_OF_POWER:
            return say("combat.surge_prompt", hero=hero.name)
        case RoundStage():
            raise AssertionError("a stage has no options")
        case trait:
            return say(
                "combat.special_prompt",
                trait=trait,
                hero=hero.name,
                momentum=hero.momentum,
                effect=EFFECTS[trait],
            )


def _note(fight: BidFight, hero: Fighter, option: Option, settled: frozenset[str]) -> str:
    if option.what is Move.TAKE_OUT and option.outlook:
        follows = _leads_to(fight, hero, option.outlook, settled | {option.target})
        return say("combat.take_out_note", cost=option.amount, follows=follows)
    if option.what is Move.AVOID:
        lost = hero.original_pool - option.amount
        note, left = say("combat.avoid_note", momentum=option.amount), hero.pool - lost
        if lost:
            note = say("combat.avoid_with_pool_note", momentum=option.amount, lost=lost, left=left)
        in_vain = hero.id in outlook.foresee(fight, option).out
        return say("combat.out_anyway", note=note, hero=hero.name) if in_vain else note
    return _leads_to(fight, hero, option.outlook, settled) if option.outlook else ""


def _worth_listing(outlooks: list[Outlook]) -> list[int]:
    """The places of a Leader's transfers that no other beats. Passing is at place 0.

    Of those that are as good as each other, the one that leaves the heroes best off is listed.
    """

    def lead(place: int) -> int:
        return sum(outlooks[place].momentum.values()) - outlooks[place].dm_momentum

    def covers(one: int, other: int) -> bool:
        return not outlook.helps(outlooks[other], outlooks[one])

    kept: list[int] = []
    for place in sorted(range(1, len(outlooks)), key=lead, reverse=True):
        if not any(covers(each, place) for each in kept):
            kept = [*(each for each in kept if not covers(place, each)), place]
    return kept


def _leads_to(fight: BidFight, hero: Fighter, outlook: Outlook, settled: frozenset[str]) -> str:
    def names(whose: frozenset[str]) -> str:
        fighters = [each for each in fight.field.fighters.values() if each.id in whose]
        return listing(list(dict.fromkeys(panels.short(fight.field, each) for each in fighters)))

    parts = []
    if outlook.progress and (aim := fight.field.aim):
        parts.append(say(f"stakes.moves_{aim.kind}"))
    if out := outlook.out - settled:
        parts.append(say("combat.out", names=names(out)))
    lost = {who: amount for who, amount in outlook.pool_lost.items() if who not in outlook.out}
    if pressed := outlook.pressed - outlook.out - lost.keys():
        parts.append(say("combat.must_pay", names=names(pressed)))
    parts += [say("combat.loses_pool", hero=fight[who].name, lost=n) for who, n in lost.items()]
    parts.append(
        say(
            "combat.ends_on",
            hero=hero.name,
            momentum=outlook.momentum[hero.id],
            dm_momentum=outlook.dm_momentum,
        )
    )
    return "; ".join(parts)
