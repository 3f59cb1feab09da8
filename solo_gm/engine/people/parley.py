"""Ending a fight by talk: a parley, a surrender, and quarter. All of it is HOUSE."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Named, Turn
from solo_gm.core.offers import Offer, Shown
from solo_gm.core.questions import Blocked, Question
from solo_gm.core.text import bare, capital
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.adventure import deeds, fights
from solo_gm.engine.improvise.model import NO_RISK, Aim, Plan
from solo_gm.engine.people import prisoners
from solo_gm.engine.people.events import FoeSpared, ParleyHeld, QuarterAsked
from solo_gm.engine.people.model import PARLEY, Terms
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Battle
from solo_gm.rulebooks.terms import Fate, Morale, Trial
from solo_gm.scenario.model import BACK, Outcome
from solo_gm.scenario.tags import NATURES, Approach, Tag

APPROACHES = (Approach.CHARM, Approach.THREATEN, Approach.LIE, Approach.BRIBE)
REQUESTS = (PARLEY, Terms.SURRENDER)  # of the plans that are settled here
_FATES = {Terms.TRUCE: Fate.FLED, Terms.SURRENDER: Fate.LOST}

Propose = Callable[[Stage, Action], None]


def _foes(stage: Stage) -> list[Entity]:
    """The foes, with whoever would answer for them first."""
    party = stage.rules.heroes.entities(stage.game.party)
    foes = [entities.as_met(stage, each) for each in party if each.kind is EntityKind.FOE]
    return sorted(foes, key=lambda e: (not prisoners.speaks(e), not prisoners.is_named(stage, e)))


def _battle(stage: Stage) -> Battle:
    assert stage.adventure.battle is not None
    return stage.adventure.battle


def _morale(stage: Stage) -> Morale:
    """The foes' morale. Refused unless a hero could talk to them now."""
    morale = stage.rules.fights.morale(stage.game.party)
    if morale is None or not morale.may_talk:
        raise Refusal(say("parley.not_now"), show_menu=True)
    return morale


def added_to(asked: Question, stage: Stage, propose: Propose) -> Question:
    """The rulebook's question in a fight, with the ways of ending it by talk."""
    if (morale := stage.rules.fights.morale(stage.game.party)) is None:
        return asked
    battle, foes = _battle(stage), _foes(stage)
    offers, blocked = [], []
    for foe in foes:
        begs, name = morale.may_talk and foe.name in battle.begging, bare(foe.name)
        if begs or foe.id in morale.helpless:
            action, note = Action(ActionKind.SPARE, foe.id), say("parley.spare_note")
            act = partial(_spare, stage, morale.hero, foe, begs)
            shown = Shown.MENU if begs else Shown.CHOICES
            offers.append(Offer(action, act, "spare", name, note=note, aka=foe.aka, shown=shown))
        elif prisoners.speaks(foe):
            blocked.append(Blocked("spare", name, say("parley.not_beaten", foe=capital(foe.name))))
        else:
            blocked.append(Blocked("spare", name, say("parley.no_quarter", foe=capital(foe.name))))
    if morale.may_talk:
        if not battle.parleyed and prisoners.speaks(foes[0]) and _can_take_a_test(stage):
            talk = Action(ActionKind.PLAN, option=Aim.SWAY, approach=Approach.CHARM)
            note = say("parley.losing_note") if morale.losing else say("parley.truce_note")
            offers.append(Offer(talk, lambda _: propose(stage, talk), PARLEY, note=note))
        give_up = Action(ActionKind.SURRENDER)
        shown, note = Shown.MENU if asked.warning else Shown.CHOICES, say("parley.surrender_note")
        offer = Offer(give_up, lambda _: propose(stage, give_up), "surrender", note=note)
        offers.append(replace(offer, shown=shown))
    return replace(asked, offers=asked.offers + offers, blocked=asked.blocked + blocked)


def _can_take_a_test(stage: Stage) -> bool:
    test = stage.rules.plans.terms.tests.get(Approach.CHARM, Approach.CHARM)
    try:
        stage.rules.trials.options(stage.game.party, Trial(test, optional=True))
    except Refusal:
        return False
    return True


def hear_pleas(stage: Stage) -> None:
    """Each foe who is nearly beaten and can speak asks for quarter, once."""
    morale, battle = stage.rules.fights.morale(stage.game.party), _battle(stage)
    if morale is None or not morale.beaten:
        return
    for foe in filter(prisoners.speaks, _foes(stage)):
        if foe.id in morale.beaten and foe.name not in battle.begging:
            battle.begging.append(foe.name)
            nature = next((each for each in NATURES if each in foe.traits), "")
            stage.turn.log(QuarterAsked(foe, prisoners.is_named(stage, foe), nature))


def _spare(stage: Stage, hero: Named, foe: Entity, begged: bool, turn: Turn) -> None:
    turn.log(FoeSpared(hero, foe, begged))
    stage.rules.fights.spare(stage.game.party, [foe.id], turn)
    stage.rules.fights.end_action(stage.game.party, turn)


def listener(stage: Stage, approach: Approach) -> Entity:
    """The foe that a parley would be with. Refused if there can be none."""
    _morale(stage)
    foe = _foes(stage)[0]
    if _battle(stage).parleyed:
        raise Refusal(say("parley.once"))
    if Tag.MINDLESS in foe.traits:
        raise Refusal(say("parley.mindless", foe=foe.name))
    if not prisoners.speaks(foe) and approach is not Approach.BRIBE:
        raise Refusal(say("parley.no_speech", foe=capital(foe.name)))
    return foe


def weighed(stage: Stage, plan: Plan) -> Plan:
    """The parley as the state of the fight bears on it. It always takes a test."""
    losing = _morale(stage).losing
    if plan.approach is Approach.THREATEN and not losing:
        return replace(plan, hard=True, works="", advantages=(), helps="")
    more = filter(None, (plan.works, say("parley.upper_hand") if losing else ""))
    return replace(plan, works="", advantages=(*plan.advantages, *more))


def surrender(stage: Stage) -> Plan:
    _morale(stage)
    foe = _foes(stage)[0]
    return Plan(Aim.SWAY, Approach.CHARM, foe.id, request=Terms.SURRENDER, works=NO_RISK)


def terms_of(stage: Stage, plan: Plan) -> Terms:
    """What the plan would bring if it came off."""
    if plan.request == Terms.SURRENDER:
        return Terms.SURRENDER
    morale, foes = _morale(stage), _foes(stage)
    if morale.losing and prisoners.speaks(foes[0]):
        return Terms.YIELD
    ordinary = not (morale.formidable or any(prisoners.is_named(stage, foe) for foe in foes))
    bought = plan.approach is Approach.BRIBE and ordinary and _can_be_passed(stage)
    return Terms.PASSAGE if bought else Terms.TRUCE


def _can_be_passed(stage: Stage) -> bool:
    """Whether the foes are only in the way, and the story wants nothing that beating them gives."""
    if (fight := stage.scenario.fights.get(_battle(stage).key)) is None:
        return False
    won = fight.won
    prize = won.take or won.gain or won.remember or won.go or won.end
    return not (prize or fight.leader or any(map(deeds.is_needed, fight.spoils)))


def stakes(stage: Stage, plan: Plan) -> str:
    """What the ruling says will follow if the plan comes off."""
    terms = terms_of(stage, plan)
    parts = [say(f"parley.brings_{terms}")]
    if terms is Terms.TRUCE and plan.approach is Approach.BRIBE:
        parts.append(say("parley.not_for_sale"))
    money = stage.rules.plans.terms.money
    if terms is Terms.SURRENDER and money and stage.rules.resources.amount(stage.game.party, money):
        parts.append(say("parley.loses_purse"))
    if terms in _FATES:
        setback = fights.setback(stage, _battle(stage), _FATES[terms], terms)
        if setback.end and not stage.between_adventures:
            parts.append(say("parley.ends_the_job"))
        elif _leads_to_a_fight(stage, setback):
            parts.append(say("parley.another_fight"))
    return " ".join(parts)


def _leads_to_a_fight(stage: Stage, setback: Outcome) -> bool:
    """Whether the way out of this fight may be into another. One on the road puts off arriving."""
    adventure = stage.adventure
    key = adventure.came_from if setback.go == BACK else setback.go or adventure.scene
    scene = stage.scenario.scenes.get(key)
    unseen = scene.happenings if scene and key not in adventure.seen else []
    return bool(setback.fight) or key in adventure.lurking or any(each.fight for each in unseen)


def settle(stage: Stage, plan: Plan, hero: Named, passed: bool) -> None:
    """Ends the fight on the plan's terms, or plays on if it has failed."""
    rules, party, turn = stage.rules.fights, stage.game.party, stage.turn
    battle, foes, terms = _battle(stage), _foes(stage), terms_of(stage, plan)
    battle.parleyed = True
    agreed, speaks = terms if passed else "", prisoners.speaks(foes[0])
    turn.log(ParleyHeld(hero, foes[0], plan.approach, agreed, speaks, many=len(foes) > 1))
    if not passed:
        rules.end_action(party, turn)
        return
    if terms is Terms.YIELD:
        rules.spare(party, [foe.id for foe in foes], turn)
    fights.conclude(stage, battle, rules.stop(party, _FATES.get(terms, Fate.WON), turn), terms)
