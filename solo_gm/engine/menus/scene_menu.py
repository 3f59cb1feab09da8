"""What the heroes can do between fights: in a scene, in a talk, at a challenge or in camp."""

from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.events import Turn
from solo_gm.core.offers import Act, Offer, Risk, Shown
from solo_gm.core.questions import Blocked, Form, Question
from solo_gm.core.text import bare, listing
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import deeds, fights, handicaps, hazards, outcomes
from solo_gm.engine.companions import membership
from solo_gm.engine.events import CampMade, LeaveTaken, TimePassed, WatchKept
from solo_gm.engine.improvise import obstacles
from solo_gm.engine.menus import exits, outing_menu, submenus
from solo_gm.engine.people import asking, prisoners, talk
from solo_gm.engine.people.model import Matter
from solo_gm.engine.phases import Phase, Trigger
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import store
from solo_gm.engine.vows.progress import ABANDONED
from solo_gm.rulebooks.terms import Surroundings
from solo_gm.scenario.model import Outcome, Setting


def question(stage: Stage) -> Question:
    adventure, downtime = stage.adventure, _downtime(stage)
    if adventure.facing is not None:
        later = [("talk", f"to {each.name}") for _, each in stage.present(stage.scene.people)]
        later += [deed.command for _, deed in stage.present(stage.scene.deeds)]
        blocked = [Blocked(verb, target, say("engine.in_the_way")) for verb, target in later]
        shut = Question([], blocked=[Blocked("rest", "", say("engine.no_time_to_rest")), *blocked])
        parts = [_deeds(stage), shut, _prisoners(stage), exits.question(stage, only_back=True)]
    elif adventure.talking is not None:
        parts = _in_talk(stage, adventure.talking)
    else:
        parts = [_people(stage), _deeds(stage), _prisoners(stage), _camp(stage, downtime)]
        parts.append(exits.question(stage))
    parts.insert(-1, downtime)
    parts.append(_ways_out(stage) if adventure.outing else membership.redraws(stage))
    offers = [offer for part in parts for offer in part.offers]
    # Waiting runs the clock down, so no adventure can trap the heroes. A deed may take its word.
    shown = Shown.NOWHERE if any(part.menu or part.submenus for part in parts) else Shown.MENU
    if not any(offer.verb == "wait" for offer in offers):
        offers.append(
            Offer(Action(ActionKind.WAIT), partial(_wait, stage), "wait", time=1, shown=shown)
        )
    give_up = Offer(Action(ActionKind.ABANDON), partial(_abandon, stage), "abandon", "the job")
    beaten = downtime.warning and adventure.lurking and adventure.talking is None
    shown, note = Shown.MENU if beaten else Shown.NOWHERE, say("engine.abandon_note")
    if not adventure.outing:
        offers.append(replace(give_up, irreversible=True, shown=shown, note=note))
    topic = next((part.topic for part in parts if part.topic), "scene")
    blocked = [bar for part in parts for bar in part.blocked]
    folded = [submenu for part in parts for submenu in part.submenus]
    forms = [form for part in parts for form in part.forms]
    if downtime.warning:
        moves = offers + [offer for submenu in folded for offer in submenu.offers]
        downtime = replace(downtime, harmless=not hazards.at_hand(stage, moves))
    return submenus.fold(
        stage,
        replace(
            downtime, forms=forms, offers=offers, blocked=blocked, submenus=folded, topic=topic
        ),
    )


def _ways_out(stage: Stage) -> Question:
    """An outing's offers. A talk that has topics left keeps those of the road off the menu."""
    asked, talking = outing_menu.question(stage), stage.adventure.talking
    if talking is None or not talk.topics(stage, talking):
        return asked
    offers = [
        o if o.kind is ActionKind.PLAN else replace(o, shown=Shown.NOWHERE) for o in asked.offers
    ]
    return replace(asked, offers=offers, forms=[])


def _in_talk(stage: Stage, place: int) -> list[Question]:
    """The offers during a talk. The rest of the scene stays legal, and using it ends the talk."""
    parts = (_people(stage), _deeds(stage), _prisoners(stage), exits.question(stage))
    elsewhere, blocked = [o for p in parts for o in p.offers], [b for p in parts for b in p.blocked]
    offers, topics = (
        submenus.set_aside(elsewhere, partial(talk.part, stage)),
        talk.topics(stage, place),
    )
    if not topics:  # the scene comes back on the menu, though the talk may go on
        offers = [
            replace(each, shown=was.shown) for each, was in zip(offers, elsewhere, strict=True)
        ]
    name = stage.scene.people[place].name
    ask = Form(
        ActionKind.ASK,
        "ask",
        lambda action, _: asking.ask(stage, action),
        "ask about NAME",
        say("people.talk_note"),
    )
    leave = Offer(
        Action(ActionKind.LEAVE),
        partial(_leave, stage, name),
        "leave",
        name,
        aka="goodbye bye stop talking",
    )
    return [
        deeds.question(stage, topics),
        Question([*offers, leave], blocked=blocked, forms=[ask]),
    ]


def _leave(stage: Stage, name: str, turn: Turn) -> None:
    turn.log(LeaveTaken(name, stage.scene.name))
    talk.part(stage)


def _people(stage: Stage) -> Question:
    company = dict(talk.company(stage))
    offers = []
    for place, person in stage.present(stage.scene.people):
        if place != stage.adventure.talking:
            action = Action(ActionKind.TALK, stage.scenario.id_of(person.name))
            act, shown = (
                partial(_hail, stage, place),
                Shown.MENU if place in company else Shown.NOWHERE,
            )
            offers.append(
                Offer(action, act, "talk", f"to {person.name}", aka=person.aka, shown=shown)
            )
    return Question(offers)


def _hail(stage: Stage, place: int, turn: Turn) -> None:
    talk.hail(stage, place)
    if not turn.events:  # they have used up what was written for them
        who = stage.scenario.id_of(stage.scene.people[place].name)
        asking.ask(stage, Action(ActionKind.ASK, who, Matter.GREETING))


def _prisoners(stage: Stage) -> Question:
    """The offers to question the prisoners, of whom the first will do, and to let them go."""
    offers: list[Offer] = []
    for who in stage.adventure.dealings.prisoners:
        action = Action(ActionKind.ASK, who.id, Matter.ADVICE)
        fresh = not offers and not stage.is_done(stage.key("questioned"))
        act, note = partial(_question, stage, action), say("parley.question_note")
        shown = Shown.MENU if fresh else Shown.NOWHERE
        offers.append(Offer(action, act, "interrogate", bare(who.name), note=note, shown=shown))
    freeing = prisoners.question(stage)
    return replace(freeing, offers=offers + freeing.offers)


def _question(stage: Stage, action: Action, turn: Turn) -> None:
    stage.first_time(stage.key("questioned"))
    asking.ask(stage, action)


def _deeds(stage: Stage) -> Question:
    return deeds.question(stage, deeds.at_hand(stage))


def _camp(stage: Stage, downtime: Question) -> Question:
    if not stage.allows(ActionKind.REST):
        reason = (
            say("engine.in_camp")
            if stage.game.phase is Phase.CAMP
            else say("engine.no_camp_in_town")
        )
        return Question([], blocked=[Blocked("rest", "", reason)])
    reason, mends = stage.rules.downtime.camp_refusal(stage.game.party), handicaps.mendable(stage)
    if reason and not mends:
        return Question([], blocked=[Blocked("rest", "", reason)])
    worthwhile = mends or any(offer.kind is ActionKind.EAT for offer in downtime.menu)
    notes = [say("engine.mends", handicaps=listing(mends))] if mends else []
    notes += [] if reason else [stage.rules.downtime.camp_note]
    rest = Offer(
        Action(ActionKind.REST),
        partial(_rest, stage),
        "rest",
        "by a fire",
        time=1,
        risk=Risk(unsafe=_perilous(stage)),
        note="; ".join(notes),
        shown=Shown.MENU if worthwhile else Shown.NOWHERE,
    )
    return Question([rest])


def _perilous(stage: Stage) -> bool:
    prowlers = stage.scene.prowlers
    return prowlers is not None and not stage.is_done(f"fights/{prowlers}")


def _rest(stage: Stage, turn: Turn) -> None:
    stage.fire(Trigger.MAKE_CAMP)
    turn.log(CampMade(_perilous(stage)))
    outcomes.advance_clock(stage, 1, "resting")
    if handicaps.mendable(stage):
        _keep_watch(stage, lambda _: handicaps.mend(stage), turn)


def _downtime(stage: Stage) -> Question:
    scene, facing = stage.scene, stage.adventure.facing
    place = Surroundings(
        at_camp=stage.game.phase is Phase.CAMP,
        perilous=_perilous(stage),
        in_town=scene.setting is Setting.TOWN,
        wares=scene.wares if facing is None else (),
        fraught=facing is not None and scene.challenges[facing].fraught,
        spell_deeds={
            spell: open_deed.deed.do for spell, open_deed in obstacles.by_spell(stage).items()
        },
    )
    downtime = stage.rules.downtime.menu(stage.game.party, place)
    if place.in_town and place.wares:
        downtime = store.added_to(downtime, stage)
    if stage.adventure.talking is not None:
        forms = [replace(form, shape="") for form in downtime.forms]
        shops = [replace(submenu, shown=Shown.NOWHERE) for submenu in downtime.submenus]
        downtime = replace(downtime, forms=forms, submenus=shops)
    if not (place.at_camp and place.perilous):
        return downtime
    offers = [
        replace(o, act=partial(_keep_watch, stage, o.act)) if o.kind is ActionKind.EAT else o
        for o in downtime.offers
    ]
    return replace(downtime, offers=offers)


def _keep_watch(stage: Stage, act: Act, turn: Turn) -> None:
    """HOUSE: in a perilous place, each meal or mending at the fire may draw prowlers."""
    act(turn)
    if (prowlers := stage.scene.prowlers) and _perilous(stage):
        die, most = turn.streams.die(6), stage.scenario.fights[prowlers].prowls
        turn.log(WatchKept(die, die <= most, most))
        if die <= most:
            fights.start(stage, prowlers, prowling=True)


def _wait(stage: Stage, turn: Turn) -> None:
    turn.log(TimePassed())
    outcomes.advance_clock(stage, 1, "waiting")


def _abandon(stage: Stage, turn: Turn) -> None:
    """Ends the adventure as it would end if the clock ran out."""
    last = stage.scenario.clock.last_mark
    assert last is not None  # the checker sees to that
    stage.first_time(ABANDONED)
    outcomes.apply(stage, Outcome(text=last.text, end=last.end))
