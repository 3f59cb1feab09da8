"""What the player is asked in a fight."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import gear_id
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer, Shown
from solo_gm.core.questions import Blocked, Question
from solo_gm.core.text import bare, capital
from solo_gm.rulebooks.company import TargetOrdered
from solo_gm.rulebooks.fable import advantage, downtime_menu, panels
from solo_gm.rulebooks.fable.advantage import MettleTerms
from solo_gm.rulebooks.fable.combat import (
    attacks,
    auto_fight,
    foe_turns,
    helpless,
    moves,
    turn_order,
)
from solo_gm.rulebooks.fable.combat.foes import Foe, Trait
from solo_gm.rulebooks.fable.heroes import health
from solo_gm.rulebooks.fable.heroes.hero import FableHero, Spend
from solo_gm.rulebooks.fable.magic import spell_menu
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.odds import danger, death
from solo_gm.rulebooks.fable.party import FableFight, FableParty


def question(party: FableParty, fight: FableFight) -> Question:
    hero = turn_order.acting_hero(party, fight)
    if not fight.round:
        asked = _way_out(party, fight)
    elif fight.dodging:
        act, footing = partial(moves.dodge, party, fight), foe_turns.dodge_terms(party, hero)
        prompt = say("combat.dodge_prompt", hero=hero.name, damage=foe_turns.BILE)
        asked = Question(
            tested(Action(ActionKind.DEFEND), "dodge", "", act, footing),
            prompt,
            busy=say("combat.dodge_first"),
        )
    else:
        asked = _action(party, fight, hero)
    warning = death.warning_in_a_fight(party, fight) if fight.round else ""
    return replace(asked, panel=panels.board(party, fight), warning=warning)


def _way_out(party: FableParty, fight: FableFight) -> Question:
    leave, stay = partial(moves.back_away, party, fight), partial(moves.stand, party, fight)
    flee, stand = Action(ActionKind.FLEE), Action(ActionKind.ATTACK)
    offers = [
        Offer(flee, leave, "flee", note=say("combat.back_away_note")),
        Offer(flee, leave, "back", "away", shown=Shown.NOWHERE, aka="off out down"),
        Offer(stand, stay, "attack", "anyway", aka=" ".join(foe.name for foe in fight.foes)),
        Offer(stand, stay, "stand", shown=Shown.NOWHERE, aka="fight ground"),
    ]
    deadly = danger.is_deadly(party, fight)
    prompt = say("combat.deadly_prompt") if deadly else say("combat.too_hurt_prompt")
    return Question(offers, prompt, busy=say("combat.choose_first"), topic="deadly")


def _action(party: FableParty, fight: FableFight, hero: FableHero) -> Question:
    offers: list[Offer] = []
    blocked: list[Blocked] = []
    for foe in fight.present_foes:
        if weapon := attacks.weapon_against(party, hero, foe):
            footing = attacks.attack_terms(party, fight, hero, foe, weapon)
            plain, *paid = tested(
                Action(ActionKind.ATTACK, party.id_of(foe)),
                "attack",
                bare(foe.name),
                partial(moves.attack, party, fight, foe),
                footing,
            )
            useless = replace(plain, odds=say("combat.cannot_hurt", weapon=weapon.name))
            offers += [plain, *paid] if attacks.can_hurt(hero, foe) else [useless]
            if not foe.has(Trait.SPECTRAL):
                action, act = (
                    Action(ActionKind.ATTACK, party.id_of(foe), "subdue"),
                    partial(moves.subdue, party, fight, foe),
                )
                gently = tested(action, "subdue", bare(foe.name), act, footing)
                offers += [replace(each, shown=Shown.NOWHERE) for each in gently]
        else:
            reason = say("combat.out_of_reach", foe=capital(foe.name))
            blocked.append(Blocked("attack", bare(foe.name), reason))
    waiting = Shown.MENU if blocked else Shown.CHOICES
    wait = partial(moves.wait, party, fight)
    offers.append(
        Offer(Action(ActionKind.WAIT), wait, "wait", note=say("combat.wait_note"), shown=waiting)
    )
    if beaten := auto_fight.yielding(fight):
        blocked.append(Blocked("auto", "", say("combat.yielding", foe=capital(beaten.name))))
    elif auto_fight.is_routine(party, fight):
        note, run = say("combat.auto_note"), partial(auto_fight.run, party, fight)
        offers.append(Offer(Action(ActionKind.AUTO), run, "auto", note=note, aka="fight on run"))
    else:
        blocked.append(Blocked("auto", "", say("combat.too_dangerous")))
    held = helpless.question(party, fight)
    offers += held.offers + _teamwork(party, fight, hero) + _things(party, fight, hero)
    offers += _orders(party, fight)
    if len(party.fighting) == 1:
        blocked.append(Blocked("aid", "", say("combat.nobody_to_aid")))
    if reason := health.cannot_eat(party, [hero]):
        blocked.append(Blocked("eat", "", reason))
    flee = partial(moves.flee, party, fight)
    offers += tested(
        Action(ActionKind.FLEE), "flee", "", flee, moves.flight_terms(party, fight, hero)
    )
    magic = spell_menu.question(party, [hero], spell_menu.IN_A_FIGHT)
    return Question(
        offers + magic.offers,
        say("combat.acts", hero=hero.name) if len(party.living) > 1 else "",
        blocked=blocked + held.blocked + magic.blocked,
        forms=magic.forms,
        busy=say("combat.busy"),
        topic="fight",
    )


def _teamwork(party: FableParty, fight: FableFight, hero: FableHero) -> list[Offer]:
    offers = []
    for ally in (each for each in party.at_hand if each is not hero):
        whom = party.id_of(ally)
        if ally.standing and not ally.aided:
            help_them = partial(moves.aid, party, fight, ally)
            aid = tested(
                Action(ActionKind.AID, whom), "aid", ally.name, help_them, MettleTerms(hero)
            )
            offers += [replace(aid[0], shown=Shown.CHOICES), *aid[1:]] if ally.hired else aid
        if ally.standing and not ally.hired and party.heroes.index(ally) in fight.to_act:
            action = Action(ActionKind.ORDER, whom, "go-first")
            act = partial(moves.step_aside, party, fight, ally)
            offers.append(Offer(action, act, "let", f"{ally.name} go first", shown=Shown.NOWHERE))
        if not ally.standing and not health.cannot_eat(party, [ally]):
            action, act = Action(ActionKind.EAT, whom), partial(moves.eat, party, fight, ally)
            noun = f"{ally.name} a Provision"
            offers.append(Offer(action, act, "give", noun, note=say("combat.feed_note")))
    return offers


def _orders(party: FableParty, fight: FableFight) -> list[Offer]:
    """Orders to attack: for a man-at-arms, and for a fellow hero who is still to act."""
    return [
        Offer(
            Action(ActionKind.ORDER, party.id_of(ally), "attack", (party.id_of(foe),)),
            partial(_set_on, party, fight, ally, foe),
            "order",
            f"{ally.name} attack {bare(foe.name)}",
            shown=Shown.NOWHERE,
        )
        for ally in party.fighting
        if ally.hired or (ally is not party.lead and party.heroes.index(ally) in fight.to_act)
        for foe in fight.present_foes
        if attacks.weapon_against(party, ally, foe)
    ]


def _set_on(party: FableParty, fight: FableFight, ally: FableHero, foe: Foe, turn: Turn) -> None:
    if ally.hired:
        fight.quarries[ally.name] = next(at for at, each in enumerate(fight.foes) if each is foe)
        turn.log(TargetOrdered(ally, foe))
        return
    if ally is not turn_order.acting_hero(party, fight):
        moves.step_aside(party, fight, ally, turn)
    # A spell of theirs that was waiting may have changed everything.
    if foe.present and fight.to_act[:1] == [party.heroes.index(ally)]:
        moves.attack(party, fight, foe, (), turn)


def _things(party: FableParty, fight: FableFight, hero: FableHero) -> list[Offer]:
    offers = []
    if not health.cannot_eat(party, [hero]):
        offers.append(downtime_menu.meal(party, hero, "d3", partial(moves.eat, party, fight, hero)))
    baits = ((Trait.MAGPIE, "a coin", party.coins), (Trait.GREEDY, "a Provision", party.provisions))
    for trait, bait, count in baits:
        if count and any(foe.has(trait) and not foe.holds for foe in fight.present_foes):
            act = partial(moves.throw_bait, party, fight, trait)
            action, note = Action(ActionKind.USE, option=f"bait-{trait}"), say("combat.bait_note")
            offers.append(Offer(action, act, "throw", bait, note=note, aka="toss food"))
    if "poison" in party.pack and not hero.envenomed:
        act = partial(moves.envenom, party, hero)
        action, note = (
            Action(ActionKind.USE, gear_id("poison")),
            say("combat.poison_note"),
        )
        offers.append(Offer(action, act, "use", "the poison", note=note))
    if party.dark:
        offers.append(downtime_menu.relight(partial(moves.relight, party, fight), ""))
    return offers


def tested(
    action: Action, verb: str, noun: str, act: Callable[[Spend, Turn], None], terms: MettleTerms
) -> list[Offer]:
    """The offers of an action that takes a Test: one for each thing that could be spent on it."""
    options = advantage.means(dict.fromkeys(terms.spends(), terms))
    return [each.offer(action, partial(act, each.spend), verb, noun) for each in options]
