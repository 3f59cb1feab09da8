"""The player's last word: changing a score, or what the heroes carry."""

import re
from functools import partial

from solo_gm.core.english import singular
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.text import excerpt, listing
from solo_gm.core.words import names, words_of
from solo_gm.engine.events import Overruled
from solo_gm.engine.phases import Phase
from solo_gm.engine.stage import Stage
from solo_gm.rulebooks.protocol import AdjustableScore

MAX_KEEPSAKES = 40
MAX_NAME = 60
_CHANGE = re.compile(r"(?P<what>.*?)\s*(?:=|\bto\b)?\s*(?P<sign>[+-]?)(?P<number>[0-9]{1,9})\.?")


def dials(stage: Stage) -> list[AdjustableScore]:
    adventure, clock = stage.adventure, stage.scenario.clock
    turn_to = partial(setattr, adventure, "clock")
    running = [AdjustableScore("clock", clock.name, adventure.clock, 0, clock.size, turn_to)]
    return stage.rules.dials(stage.game.party) + running * (not adventure.ending)


def scores(stage: Stage) -> str:
    every = list(dict.fromkeys(dial.name for dial in dials(stage)))
    plain = [name for name in every if not name.startswith("Initial ")]
    return listing(plain + ["an Initial score"] * (plain != every), "or")


def set_score(stage: Stage, text: str) -> bool:
    """False if the words are not a score and a number."""
    change = _CHANGE.fullmatch(text[:200])
    typed = words_of(change["what"]) if change else []
    found = [dial for dial in dials(stage) if names(typed, f"{dial.owner} {dial.name}")]
    if not change or not typed or not found:
        return False
    _check_allowed(stage)
    whole = [dial for dial in found if set(words_of(dial.name)) <= set(typed)]
    dial = max(whole or found, key=lambda each: len(each.name) * bool(whole))
    if not whole and len(found) > 1:
        raise Refusal(f"Say which score: {listing([each.name for each in found[:6]], 'or')}.")
    number = int(change["sign"] + change["number"]) + dial.now * bool(change["sign"])
    if not dial.least <= number <= dial.most:
        raise Refusal(f"Set {_title(dial)} to a number from {dial.least} to {dial.most:,}.")
    before = dials(stage)
    dial.turn_to(number)
    stage.turn.log(Overruled(_title(dial), str(dial.now), str(number)))
    # A score can drag its Initial with it, and the other way about.
    for was, now in zip(before, dials(stage), strict=True):
        if was.now != now.now and _title(was) != _title(dial):
            stage.turn.log(Overruled(_title(was), str(was.now), str(now.now)))
    return True


def _title(dial: AdjustableScore) -> str:
    return f"{dial.owner}'s {dial.name}" if dial.owner and dial.name != "clock" else dial.name


def add_item(stage: Stage, name: str) -> None:
    """The rulebook's or the adventure's item of just that name, or else a keepsake."""
    _check_allowed(stage)
    game = stage.game
    if not words_of(name) or len(name) > MAX_NAME:
        raise Refusal(f"Name it in at most {MAX_NAME} characters, as in: add item a silver key")
    key, stake = _item(stage, name), _stake(stage, name)
    if not key:
        _check_is_no_score(stage, name, "+")
    if key in game.adventure.items or name.casefold() in map(str.casefold, game.keepsakes):
        raise Refusal("You have that already.")
    if key:
        game.adventure.items.append(key)
        stage.arm()
    elif stake:
        _change(stage, stake, 1, "You have that already.")
    elif len(game.keepsakes) < MAX_KEEPSAKES:
        game.keepsakes.append(name)
    else:
        raise Refusal(f"You have added {MAX_KEEPSAKES} items. First: remove item NAME")
    stage.turn.log(Overruled(name, "not carried", "carried" if key or stake else "a keepsake"))


def remove(stage: Stage, text: str) -> None:
    _check_allowed(stage)
    game, name = stage.game, re.sub(r"(?i)^item\b:? *", "", text)
    kept = next((each for each in game.keepsakes if words_of(each) == words_of(name)), None)
    lacking = f"You carry nothing called {excerpt(name)}. Name it as inventory does."
    if kept:
        game.keepsakes.remove(kept)
    elif (key := _item(stage, name)) in game.adventure.items:
        game.adventure.items.remove(key)
        stage.arm()
    elif stake := _stake(stage, name):
        _change(stage, stake, -1, lacking)
    else:
        _check_is_no_score(stage, name, "-")
        raise Refusal(lacking)
    stage.turn.log(Overruled(name, "carried", "not carried"))


def _check_is_no_score(stage: Stage, name: str, sign: str) -> None:
    """Five coins, as a keepsake, would buy nothing."""
    words = [word for word in words_of(name) if not word.isdecimal()]
    count = next(filter(str.isdecimal, words_of(name)), "1")
    for dial in (each for each in dials(stage) if not each.owner):
        if words in (words_of(dial.name), [singular(word) for word in words_of(dial.name)]):
            raise Refusal(f"That is a score, and not an item. Type: set {dial.name} {sign}{count}")


def _change(stage: Stage, stake: str, amount: int, otherwise: str) -> None:
    party = stage.game.party
    before = stage.rules.holds(party, stake)
    stage.rules.change(party, stake, amount, Turn(stage.turn.streams))
    if stage.rules.holds(party, stake) == before:
        raise Refusal(otherwise)


def _item(stage: Stage, name: str) -> str:
    items = {} if stage.adventure.ending else stage.scenario.items
    return next((key for key, item in items.items() if words_of(item.name) == words_of(name)), "")


def _stake(stage: Stage, name: str) -> str:
    goods = stage.rules.goods.items()
    return next((k for k, full in goods if words_of(name) in (words_of(k), words_of(full))), "")


def _check_allowed(stage: Stage) -> None:
    if stage.content.setup.ironman:
        raise Refusal("This is an ironman campaign: the GM's word stands.")
    if stage.game.phase is Phase.CREATION or not stage.rules.names(stage.game.party):
        raise Refusal("First there must be a hero to overrule the GM about.")
    if stage.game.rolling or stage.rules.undecided(stage.game.party):
        raise Refusal("First answer the question, and then overrule the GM.")
