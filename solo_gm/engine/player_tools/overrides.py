"""Overruling the GM: changing a score, or what the heroes carry."""

from functools import partial

from solo_gm.core.actions import Action
from solo_gm.core.entities import gear_id, item_id, keepsake_id, key_of
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.text import excerpt
from solo_gm.datafiles.messages import say
from solo_gm.engine.events import Overruled
from solo_gm.engine.phases import Phase
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records
from solo_gm.engine.things.model import CARRIED, GONE, ThingRecord
from solo_gm.rulebooks.terms import AdjustableScore


def scores(stage: Stage) -> list[AdjustableScore]:
    adventure, clock = stage.adventure, stage.scenario.clock
    turn_to = partial(setattr, adventure, "clock")
    running = [AdjustableScore("clock", clock.name, adventure.clock, 0, clock.size, turn_to)]
    return stage.rules.overrides.scores(stage.game.party) + ([] if adventure.ending else running)


def set_score(stage: Stage, action: Action) -> None:
    check_allowed(stage)
    score, number = (
        next(each for each in scores(stage) if each.id == action.target),
        action.amount or 0,
    )
    if not score.least <= number <= score.most:
        raise Refusal(
            say("tools.score_range", score=_title(score), least=score.least, most=f"{score.most:,}")
        )
    before = scores(stage)
    score.turn_to(number)
    stage.turn.log(Overruled(_title(score), str(score.now), str(number)))
    # One score can drag another with it, such as its maximum.
    for was, now in zip(before, scores(stage), strict=True):
        if was.now != now.now and _title(was) != _title(score):
            stage.turn.log(Overruled(_title(was), str(was.now), str(now.now)))


def _title(score: AdjustableScore) -> str:
    return f"{score.owner}'s {score.name}" if score.owner and score.name != "clock" else score.name


def add_item(stage: Stage, action: Action) -> None:
    """Gives the heroes one of the adventure's items or the rulebook's goods, or else a keepsake."""
    check_allowed(stage)
    game, key, name = stage.game, key_of(action.target), action.text
    if action.target in map(item_id, game.adventure.items) or any(
        each.id == action.target for each in records.carried(game)
    ):
        raise Refusal(say("tools.already_carried"))
    if action.target == item_id(key):
        game.adventure.items.append(key)
        stage.arm()
    elif action.target == gear_id(key):
        _change(stage, key, 1, say("tools.already_carried"))
    elif len(records.carried(game)) < records.MOST_CARRIED:
        game.things = [each for each in game.things if each.id != action.target]
        game.things.append(
            ThingRecord(action.target, name, CARRIED, traits=records.traits_of(name))
        )
    else:
        raise Refusal(say("tools.too_many_items", most=records.MOST_CARRIED))
    kept = action.target == keepsake_id(name)
    stage.turn.log(Overruled(name, "not carried", "a keepsake" if kept else "carried"))


def remove_item(stage: Stage, action: Action) -> None:
    check_allowed(stage)
    game, key = stage.game, key_of(action.target)
    lacking = say("tools.not_carried", item=excerpt(action.text))
    if kept := next((each for each in records.carried(game) if each.id == action.target), None):
        kept.place = GONE
    elif action.target in map(item_id, game.adventure.items):
        game.adventure.items.remove(key)
        stage.arm()
    elif action.target == gear_id(key):
        _change(stage, key, -1, lacking)
    else:
        raise Refusal(lacking)
    stage.turn.log(Overruled(action.text, "carried", "not carried"))


def _change(stage: Stage, stake: str, amount: int, otherwise: str) -> None:
    party = stage.game.party
    before = stage.rules.resources.amount(party, stake)
    stage.rules.resources.change(party, stake, amount, Turn(stage.turn.streams))
    if stage.rules.resources.amount(party, stake) == before:
        raise Refusal(otherwise)


def check_allowed(stage: Stage) -> None:
    if stage.content.setup.ironman:
        raise Refusal(say("tools.ironman"))
    if stage.game.phase is Phase.CREATION or not stage.rules.heroes.living(stage.game.party):
        raise Refusal(say("tools.no_hero"))
    if stage.game.rolling or stage.rules.overrides.is_mid_choice(stage.game.party):
        raise Refusal(say("tools.answer_before_overruling"))
