"""The player's last word: changing a score, or what the heroes carry."""

from functools import partial

from solo_gm.core.actions import Action
from solo_gm.core.entities import gear_id, item_id, keepsake_id, key_of
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.text import excerpt
from solo_gm.engine.events import Overruled
from solo_gm.engine.phases import Phase
from solo_gm.engine.stage import Stage
from solo_gm.rulebooks.protocol import AdjustableScore

MAX_KEEPSAKES = 40


def dials(stage: Stage) -> list[AdjustableScore]:
    adventure, clock = stage.adventure, stage.scenario.clock
    turn_to = partial(setattr, adventure, "clock")
    running = [AdjustableScore("clock", clock.name, adventure.clock, 0, clock.size, turn_to)]
    return stage.rules.dials(stage.game.party) + ([] if adventure.ending else running)


def set_score(stage: Stage, action: Action) -> None:
    check_allowed(stage)
    dial, number = (
        next(each for each in dials(stage) if each.id == action.target),
        action.amount or 0,
    )
    if not dial.least <= number <= dial.most:
        raise Refusal(f"Set {_title(dial)} to a number from {dial.least} to {dial.most:,}.")
    before = dials(stage)
    dial.turn_to(number)
    stage.turn.log(Overruled(_title(dial), str(dial.now), str(number)))
    # A score can drag its Initial with it, and the other way about.
    for was, now in zip(before, dials(stage), strict=True):
        if was.now != now.now and _title(was) != _title(dial):
            stage.turn.log(Overruled(_title(was), str(was.now), str(now.now)))


def _title(dial: AdjustableScore) -> str:
    return f"{dial.owner}'s {dial.name}" if dial.owner and dial.name != "clock" else dial.name


def add_item(stage: Stage, action: Action) -> None:
    """Gives the heroes one of the adventure's items or the rulebook's goods, or else a keepsake."""
    check_allowed(stage)
    game, key, name = stage.game, key_of(action.target), action.text
    if action.target in map(item_id, game.adventure.items) or action.target in map(
        keepsake_id, game.keepsakes
    ):
        raise Refusal("You have that already.")
    if action.target == item_id(key):
        game.adventure.items.append(key)
        stage.arm()
    elif action.target == gear_id(key):
        _change(stage, key, 1, "You have that already.")
    elif len(game.keepsakes) < MAX_KEEPSAKES:
        game.keepsakes.append(name)
    else:
        raise Refusal(f"You have added {MAX_KEEPSAKES} items. First: remove item NAME")
    kept = action.target == keepsake_id(name)
    stage.turn.log(Overruled(name, "not carried", "a keepsake" if kept else "carried"))


def remove_item(stage: Stage, action: Action) -> None:
    check_allowed(stage)
    game, key = stage.game, key_of(action.target)
    lacking = f"You carry nothing called {excerpt(action.text)}. Name it as inventory does."
    if kept := next((each for each in game.keepsakes if keepsake_id(each) == action.target), None):
        game.keepsakes.remove(kept)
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
    before = stage.rules.holds(party, stake)
    stage.rules.change(party, stake, amount, Turn(stage.turn.streams))
    if stage.rules.holds(party, stake) == before:
        raise Refusal(otherwise)


def check_allowed(stage: Stage) -> None:
    if stage.content.setup.ironman:
        raise Refusal("This is an ironman campaign: the GM's word stands.")
    if stage.game.phase is Phase.CREATION or not stage.rules.names(stage.game.party):
        raise Refusal("First there must be a hero to overrule the GM about.")
    if stage.game.rolling or stage.rules.undecided(stage.game.party):
        raise Refusal("First answer the question, and then overrule the GM.")
