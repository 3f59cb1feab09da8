"""What comes of swaying a person, at once and later on. All of it is HOUSE."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.events import Turn
from solo_gm.core.offers import Act, Cost, Offer
from solo_gm.core.questions import Blocked, Question
from solo_gm.core.streams import Stream
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import fights, outcomes
from solo_gm.engine.companions import membership, roster
from solo_gm.engine.events import EdgeEarned
from solo_gm.engine.improvise.model import Plan
from solo_gm.engine.people import asking, attitudes, company, requests
from solo_gm.engine.people.events import DealStruck, LieFoundOut
from solo_gm.engine.people.model import Follower, Promise, Request
from solo_gm.engine.people.persona import folk, persona_of
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records, wares
from solo_gm.narration.menus import cost_words
from solo_gm.rulebooks.terms import Opponent
from solo_gm.scenario.rulings import goods
from solo_gm.scenario.tags import Approach, Tag

BONUS = 2  # of the rulebook's money, for haggling over pay
REBATE = 4  # haggling takes one part in so many off a price
FOUND_OUT = 3  # one lie in so many
_TREATS = {
    Tag.GREEDY: Tag.SHINY,
    Tag.HUNGRY: Tag.EDIBLE,
    Tag.VAIN: Tag.WEARABLE,
    Tag.SLEEPY: Tag.HEADY,
}


def sway(stage: Stage, plan: Plan, who: Entity, means: list[Entity], passed: bool) -> None:
    if not plan.request:
        _work_on(stage, plan.approach, who, passed)
        return
    stage.first_time(requests.key_for(plan.request, who))
    if passed and plan.approach is Approach.THREATEN and plan.request != Request.RECRUIT:
        attitudes.shift(stage, who, -1)
    if passed:
        _note_a_lie(stage, plan.approach, who)
    match plan.request:
        case Request.ROB if not passed:
            attitudes.shift(stage, who, -2)
            attitudes.remember(stage, who.name, "rob", fondly=False)
        case _ if not passed:
            attitudes.shift(stage, who, -1)
        case Request.HAGGLE:
            _haggled(stage, who)
        case Request.RECRUIT:
            _join(stage, who)
        case Request.DISMISS if companion := roster.find(stage, who.id):
            membership.part_with(companion, "dismissed")
        case Request.DISMISS:
            _part(stage, [each for each in stage.adventure.dealings.followers if each.id == who.id])
        case Request.FAVOUR:
            stage.rules.plans.give_edge(stage.game.party, stage.player.name, who.name)
            stage.turn.log(EdgeEarned(stage.player, stage.rules.plans.terms.edge))
            attitudes.shift(stage, who, -1)
        case Request.GIVE:
            wanted = _TREATS.get(persona_of(stage, who).nature) in means[0].traits
            attitudes.shift(stage, who, 2 if wanted else 1)
        case Request.PROMISE:
            attitudes.shift(stage, who, 1)
            due = stage.game.adventures_ended + 1
            stage.game.world.promises.append(
                Promise(stage.scenario.id_of(who.name), plan.text, due)
            )
            stage.turn.log(DealStruck(who.name, "promised", plan.text))
        case Request.ROB if plan.text:
            wares.steal(stage, who, plan.text)
        case Request.ROB:
            _pocket(stage, "stolen")
        case Request.ATTACK:
            _attack(stage, who)


def _work_on(stage: Stage, approach: Approach, who: Entity, passed: bool) -> None:
    """A threat makes them talk, and like the heroes less. A lie may yet be found out."""
    stage.first_time(stage.key("plans", "sway", who.id, approach))
    if passed and approach is Approach.THREATEN:
        stage.first_time(f"cowed/{who.id}")
        asking.tell_all(stage, who)
    if passed:
        _note_a_lie(stage, approach, who)
    attitudes.shift(stage, who, 1 if passed and approach is not Approach.THREATEN else -1)


def _note_a_lie(stage: Stage, approach: Approach, who: Entity) -> None:
    if approach in (Approach.LIE, Approach.DISGUISE) and not stage.between_adventures:
        stage.adventure.dealings.lied_to.append(who.name)


def _pocket(stage: Stage, how: str) -> None:
    """One of the ordinary goods that the heroes lack. None can be sold, so none is a living."""
    had = {each.id for each in records.carried(stage.game)}
    keys = [key for key, good in goods().items() if good.price and records.good_id(key) not in had]
    if keys and len(had) < records.MOST_CARRIED:
        records.carry(stage, records.good(stage.turn.streams.pick(Stream.ORACLE, keys)), how)


def _haggled(stage: Stage, who: Entity) -> None:
    money = stage.rules.plans.terms.money
    if not requests.haggles_over_pay(stage, who):
        stage.first_time("haggled")
        stage.turn.log(DealStruck(who.name, "price"))
    elif money:
        stage.adventure.dealings.bonus = BONUS
        stage.turn.log(DealStruck(who.name, "pay", stage.rules.plans.loss(money, str(BONUS))))
    else:
        _pocket(stage, "thrown in")


def with_rebate(stage: Stage, offer: Offer) -> Offer:
    """The offer, cheaper if it is the first purchase since the heroes haggled."""
    money = stage.rules.plans.terms.money
    price = sum(each.amount for each in offer.cost if each.resource == money)
    if offer.kind is not ActionKind.BUY or price < 2 or not stage.is_done("haggled"):
        return offer
    off = max(1, price // REBATE)

    def buy(act: Act, turn: Turn) -> None:
        act(turn)
        stage.adventure.done.remove("haggled")
        stage.rules.resources.change(stage.game.party, money, off, turn)

    return replace(offer, act=partial(buy, offer.act), cost=(Cost(money, price - off),))


def _join(stage: Stage, who: Entity) -> None:
    traits = [each for each in Tag if each in who.traits]
    stage.adventure.dealings.followers.append(Follower(who.id, who.name, who.aka, who.look, traits))
    stage.turn.log(DealStruck(who.name, "joined"))
    attitudes.shift(stage, who, 1)


def _part(stage: Stage, leaving: Iterable[Follower]) -> None:
    for each in list(leaving):
        stage.adventure.dealings.followers.remove(each)
        stage.turn.log(DealStruck(each.name, "left"))


def _attack(stage: Stage, who: Entity) -> None:
    """They are beaten and never killed, so the plot still has them. But they will not forget."""
    bystander = folk(stage.rules.system).bystander
    assert bystander is not None
    stage.first_time(f"cowed/{who.id}")
    stage.turn.log(DealStruck(who.name, "attacked"))
    attitudes.shift(stage, who, -2 * attitudes.WARMEST)
    attitudes.remember(stage, who.name, "attack", fondly=False)
    outcomes.advance_clock(stage, 1, "deed")
    fights.start_unwritten(
        stage, Opponent(bystander.kind, stats=bystander.stats | {"name": who.name})
    )


def arrive(stage: Stage) -> None:
    """A lie about the way is found out by taking it."""
    if liar := stage.adventure.dealings.misled.pop(stage.adventure.scene, None):
        stage.turn.log(LieFoundOut(liar, theirs=True))


def forfeits_pay(stage: Stage) -> bool:
    """Whether the heroes have attacked their own patron."""
    patron = stage.scenario.id_of(name) if (name := company.patron(stage)) else ""
    return stage.is_done(requests.key_for(Request.ATTACK, Entity(patron, name, EntityKind.PERSON)))


def end_adventure(stage: Stage, success: bool) -> None:
    """Pays what was haggled for, lets lies come out, and sends the followers home as friends."""
    dealings = stage.adventure.dealings
    if not stage.rules.heroes.living(stage.game.party):
        dealings.followers.clear()
        return
    if success and dealings.bonus:
        stage.turn.log(DealStruck("", "paid"))
        stage.rules.resources.change(
            stage.game.party, stage.rules.plans.terms.money, dealings.bonus, stage.turn
        )
    gone = {each.name for each in stage.game.world.gone}
    for name in (each for each in dict.fromkeys(dealings.lied_to) if each not in gone):
        if stage.turn.streams.die(FOUND_OUT, Stream.ORACLE) == 1:
            stage.turn.log(LieFoundOut(name, theirs=False))
            attitudes.remember(stage, name, "lie", fondly=False)
    for each in dealings.followers:
        attitudes.remember(stage, each.name, "recruit", fondly=True)
    _part(stage, dealings.followers)


def _due(stage: Stage) -> list[Promise]:
    world = stage.game.world
    owed = [each for each in world.promises if each.due <= stage.game.adventures_ended]
    return [each for each in owed if not world.people[each.person].gone]


def promises_to_keep(stage: Stage) -> Question:
    """In town, an offer for each promise that has fallen due."""
    cost, asked = stage.rules.plans.terms.promise, Question([])
    held = stage.rules.resources.amount(stage.game.party, cost.resource) if cost else 0
    for promise in _due(stage):
        noun = f"your promise to {stage.game.world.people[promise.person].name}"
        if cost and held < cost.amount:
            asked.blocked.append(
                Blocked("keep", noun, say("engine.cannot_afford", cost=cost_words(cost)))
            )
            continue
        action, keep = (
            Action(ActionKind.PAY, promise.person, "promise"),
            partial(_keep, stage, promise),
        )
        asked.offers.append(
            Offer(action, keep, "keep", noun, cost=(cost,) if cost else (), note=promise.text)
        )
    return asked


def _keep(stage: Stage, promise: Promise, turn: Turn) -> None:
    name = stage.game.world.people[promise.person].name
    turn.log(DealStruck(name, "kept", promise.text))
    if cost := stage.rules.plans.terms.promise:
        stage.rules.resources.change(stage.game.party, cost.resource, -cost.amount, turn)
    attitudes.remember(stage, name, "keep", fondly=True)
    stage.game.world.promises.remove(promise)


def set_out(stage: Stage) -> None:
    """A promise that has fallen due is broken by leaving town."""
    world = stage.game.world
    for promise in _due(stage):
        name = world.people[promise.person].name
        stage.turn.log(DealStruck(name, "broken", promise.text))
        attitudes.remember(stage, name, "break", fondly=False)
    world.promises = [each for each in world.promises if each.due > stage.game.adventures_ended]
