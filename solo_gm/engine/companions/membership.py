"""Joining and leaving the party, and a hero's pronoun."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Offer, Shown
from solo_gm.core.questions import Blocked, Question, Submenu
from solo_gm.core.streams import Streams, draw
from solo_gm.core.text import listing
from solo_gm.datafiles.messages import say
from solo_gm.engine.companions import roster, troubles
from solo_gm.engine.companions.roster import Companion
from solo_gm.engine.events import SettingChanged, TipGiven
from solo_gm.engine.people import attitudes
from solo_gm.engine.stage import Stage
from solo_gm.rulebooks.company import PRONOUNS, Applicant

APPLICANTS = 3


def in_town(stage: Stage) -> Question:
    """Dismissing each companion, and filling any place that is empty."""
    present = roster.companions(stage)
    offers = [replace(_order(who, "dismiss", _dismiss), irreversible=True) for who in present]
    places = stage.content.setup.heroes
    full = len(stage.rules.heroes.living(stage.game.party)) >= places
    if not (applicants := [] if full else _applicants(stage)):
        reason = say("companions.no_place") if places > 1 else say("companions.lone_hero")
        return Question(offers, blocked=[Blocked("recruit", "", reason)])
    choices = [
        Offer(
            Action(ActionKind.ORDER, option="recruit", text=each.name),
            partial(_enlist, stage, each),
            "recruit",
            each.name,
            note=each.note,
        )
        for each in applicants
    ]
    menu = Submenu("a companion", choices, note=say("companions.recruit_note"), verb="recruit")
    return Question(offers, submenus=[menu])


def _order(
    who: Companion, verb: str, act: Callable[[Companion, Turn], None], aka: str = ""
) -> Offer:
    action = Action(ActionKind.ORDER, who.member.id, verb)
    return Offer(action, partial(act, who), verb, who.name, shown=Shown.NOWHERE, aka=aka)


def _applicants(stage: Stage) -> list[Applicant]:
    """Who could join. They have their own streams, so that looking at them changes no roll."""
    game = stage.game
    seed = draw(game.streams.seed, " ".join(game.world.departed), game.adventures_ended)
    taken = [*game.world.departed, *(name.split()[0] for name in game.world.names if name)]
    scratch = Turn(Streams(seed), stage.turn.tables)
    return stage.rules.company.applicants(game.party, APPLICANTS, taken, scratch)


def _enlist(stage: Stage, applicant: Applicant, turn: Turn) -> None:
    stage.adventure.browsing = ""
    applicant.join(turn)
    joined = next(each for each in roster.update_records(stage) if each.name == applicant.name)
    turn.log(joined.says("joins"))


def _dismiss(who: Companion, turn: Turn) -> None:
    part_with(who, "dismissed")


def why_not_dismiss(stage: Stage) -> str:
    if not stage.game.at_leisure:
        return say("companions.only_in_town")
    return (
        say("engine.answer_first") if stage.rules.heroes.pending_question(stage.game.party) else ""
    )


def part_with(who: Companion, occasion: str) -> None:
    stage = who.stage
    stage.turn.log(who.says(occasion, "hired" if who.member.hired else ""))
    stage.rules.company.dismiss(stage.game.party, who.name)
    roster.update_records(stage)


def _redrawable(stage: Stage) -> list[Companion]:
    """The companions, for as long as the campaign has not left its first scene."""
    fresh = not stage.game.adventures_ended and len(stage.adventure.seen) <= 1
    return [each for each in roster.companions(stage) if not each.member.hired] if fresh else []


def invite_a_redraw(stage: Stage) -> None:
    """Gives the tip that the companions can be drawn again.

    It is no question, so that a script which answers those of creation goes on working.
    """
    if not stage.content.setup.quick and (names := [each.name for each in _redrawable(stage)]):
        stage.turn.log(TipGiven(say("companions.redraw", names=listing(names), first=names[0])))


def redraws(stage: Stage) -> Question:
    return Question(
        [_order(who, "redraw", _redraw, "reroll replace swap") for who in _redrawable(stage)]
    )


def _redraw(who: Companion, turn: Turn) -> None:
    stage = who.stage
    roster.update_records(stage)
    stage.rules.company.dismiss(stage.game.party, who.name)
    roster.update_records(stage)
    _applicants(stage)[0].join(turn)
    stage.game.world.company = list(stage.rules.heroes.living(stage.game.party))


def end_adventure(stage: Stage, success: bool) -> None:
    """Closes a trouble that was the job. Whoever has given warning, and not relented, leaves."""
    for who in roster.update_records(stage):
        who.bond.jobs += 1
        troubles.close(who, success)
        if who.bond.warned and who.attitude <= -attitudes.WARMEST:
            part_with(who, "leaves")


def set_pronoun(stage: Stage, action: Action) -> None:
    members = stage.rules.company.members(stage.game.party)
    member = next((each for each in members if each.id == action.target), None)
    if member is None or action.option not in PRONOUNS:
        raise Refusal(say("tools.no_such_setting"))
    stage.rules.company.set_pronoun(stage.game.party, member.name, action.option)
    stage.turn.log(SettingChanged(say("companions.pronoun_of", who=member.name), action.option))
