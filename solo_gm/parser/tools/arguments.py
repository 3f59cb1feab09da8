"""Reading what follows note, roll, add, forget, remove and set."""

import re

from solo_gm.core.actions import Action, ActionKind, FeedSetting
from solo_gm.core.english import singular
from solo_gm.core.entities import EntityId, gear_id, item_id, keepsake_id
from solo_gm.core.errors import Refusal, understood_as
from solo_gm.core.text import listing
from solo_gm.core.words import all_words_match, tokens, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.player_tools import feeds, overrides
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records
from solo_gm.parser.own_story import additions
from solo_gm.parser.own_story.words import BRACKETS
from solo_gm.parser.readings import Reading
from solo_gm.parser.tools import VERBS, oracle_questions, table_rolls
from solo_gm.rulebooks.company import PRONOUNS

MAX_NAME = 60
_ITEM = re.compile(r"(?i)(?:an? )?item\b:? *(.*)")
_WHOSE_PRONOUN = re.compile(
    r"(?i)(?:my |(?P<name>.+?)(?:['\u2019]s)? )?pronouns?\b[ :=]*(?:to )?(?P<pronoun>\w*).*"
)
_CHANGE = re.compile(r"(?P<what>.*?)\s*(?:=|\bto\b)?\s*(?P<sign>[+-]?)(?P<number>[0-9]{1,9})\.?")
_TITLE = re.compile(r'(?i:title)\b:? *(?:to )?(?:["“](?P<quoted>[^"“”]*)["”]|(?P<plain>.*))')
_FEED = re.compile(
    rf"(?P<kind>{'|'.join(feeds.KINDS)})(?: (?:off|(?:to |from )?(?P<table>.+?)"
    r"(?: \(?(?P<pronoun>he|she)\)?)?(?P<only> only)?))?",
    re.IGNORECASE,
)


def read(verb: str, text: str, stage: Stage) -> Reading:
    """The reading of a tool's verb, and the words that the player put after it."""
    command = f"{verb} {text}".strip()
    with understood_as(command):
        if stage.awaits_dice and not command.lower().startswith(("note", "set dice")):
            raise Refusal(say("tools.finish_the_roll"))
        return Reading(READERS[verb](text, stage), command)


def _note(text: str, stage: Stage) -> Action:
    if not text:
        raise Refusal(say("tools.empty_note"))
    return Action(ActionKind.NOTE, text=text)


def _roll(text: str, stage: Stage) -> Action:
    """The action for dice or a table. A table is named as typed, for the campaign to find."""
    if text.startswith("on "):
        return table_rolls.roll_on(text.removeprefix("on "))
    return Action(ActionKind.ROLL, option=text)


def _add(text: str, stage: Stage) -> Action:
    """An item. People, places, threads and clocks are read by `own_story`."""
    if not (found := _ITEM.fullmatch(text.translate(BRACKETS))):
        raise Refusal(say("tools.add_usage"))
    return _add_item(found[1].strip(" ."), stage)


def _forget(text: str, stage: Stage) -> Action:
    return additions.forget(text.translate(BRACKETS), stage.game.world).action


def _add_item(name: str, stage: Stage) -> Action:
    overrides.check_allowed(stage)
    if not words_of(name) or len(name) > MAX_NAME:
        raise Refusal(say("tools.item_name_too_long", most=MAX_NAME))
    item = _item(name, stage)
    if not item:
        _check_is_no_score(name, "+", stage)
    return Action(ActionKind.ADD_ITEM, item or _gear(name, stage) or keepsake_id(name), text=name)


def _remove(text: str, stage: Stage) -> Action:
    overrides.check_allowed(stage)
    name = re.sub(r"(?i)^item\b:? *", "", text)
    kept = [
        each.id for each in records.carried(stage.game) if words_of(each.name) == words_of(name)
    ]
    carried = [item_id(key) for key in stage.adventure.items if item_id(key) == _item(name, stage)]
    target = next(iter(kept + carried), _gear(name, stage))
    if not target:
        _check_is_no_score(name, "-", stage)
    return Action(ActionKind.REMOVE_ITEM, target, text=name)


def _item(name: str, stage: Stage) -> EntityId:
    """The adventure's item of just that name."""
    items = {} if stage.adventure.ending else stage.scenario.items
    return next(
        (item_id(k) for k, item in items.items() if words_of(item.name) == words_of(name)), ""
    )


def _gear(name: str, stage: Stage) -> EntityId:
    goods = stage.rules.resources.goods.items()
    return next((gear_id(k) for k, full in goods if words_of(name) in map(words_of, (k, full))), "")


def _check_is_no_score(name: str, sign: str, stage: Stage) -> None:
    """Refuses an item such as "five coins", which as a keepsake would buy nothing."""
    words = [word for word in words_of(name) if not word.isdecimal()]
    count = next(filter(str.isdecimal, words_of(name)), "1")
    for score in (each for each in overrides.scores(stage) if not each.owner):
        if words in (words_of(score.name), list(map(singular, words_of(score.name)))):
            raise Refusal(say("tools.score_not_item", score=score.name, sign=sign, count=count))


def _set(text: str, stage: Stage) -> Action:
    for read_setting in (_title, _pronoun, _feed, _score):
        if action := read_setting(text, stage):
            return action
    *words, value = tokens(text) or [""]
    name = " ".join(word for word in words if word not in ("the", "to"))
    switches = stage.rules.overrides.switches
    if value in switches.get(name, ()):
        return Action(ActionKind.SET_SWITCH, name, value)
    now = stage.rules.overrides.settings(stage.game.party)
    each = [
        say("tools.switch", switch=key, values="|".join(values), now=now[key])
        for key, values in switches.items()
    ]
    every = sorted(overrides.scores(stage), key=lambda score: bool(score.group))
    scores = listing(list(dict.fromkeys(score.group or score.name for score in every)), "or")
    said = [say("tools.can_set", switches=listing(each, "or"))] if each else []
    said += [say("tools.can_overrule", scores=scores)] if every else []
    raise Refusal(" ".join([*said, say("tools.can_feed"), say("tools.can_title")]))


def _title(text: str, stage: Stage) -> Action | None:
    if not (found := _TITLE.fullmatch(text)):
        return None
    if not (title := (found["quoted"] or found["plain"] or "").strip()):
        now = [say("tools.title_now", title=stage.game.title)] if stage.game.title else []
        raise Refusal(" ".join([*now, say("tools.can_title")]))
    return Action(ActionKind.SET_TITLE, text="" if found["plain"] == "off" else title)


def _pronoun(text: str, stage: Stage) -> Action | None:
    if not (found := _WHOSE_PRONOUN.fullmatch(text)):
        return None
    members, name = stage.rules.company.members(stage.game.party), words_of(found["name"] or "")
    if not members:
        raise Refusal(say("companions.no_pronouns"))
    meant = [each for each in members if set(name) <= set(words_of(each.name))]
    if not meant or (pronoun := found["pronoun"].lower()) not in PRONOUNS:
        names = listing([each.name for each in members], "or")
        raise Refusal(say("companions.pronoun_usage", names=names))
    return Action(ActionKind.SET_PRONOUN, meant[0].id, pronoun)


def _feed(text: str, stage: Stage) -> Action | None:
    if not (found := _FEED.fullmatch(text)):
        return None
    kind, table = found["kind"].lower(), found["table"] or ""
    if not table and not text.lower().endswith("off"):
        now = [each.table for each in stage.game.feeds if each.kind == kind]
        raise Refusal(
            say("tools.feed_usage", kind=kind, tables=listing(now) or say("tools.own_tables"))
        )
    pronoun = (found["pronoun"] or "").lower() if kind == "names" else ""
    return Action(
        ActionKind.SET_FEED, table, kind, details=FeedSetting(bool(found["only"]), pronoun)
    )


def _score(text: str, stage: Stage) -> Action | None:
    change = _CHANGE.fullmatch(text[:200])
    typed = words_of(change["what"]) if change else []
    found = [
        each
        for each in overrides.scores(stage)
        if all_words_match(typed, f"{each.owner} {each.name}")
    ]
    if not change or not typed or not found:
        return None
    overrides.check_allowed(stage)
    whole = [each for each in found if set(words_of(each.name)) <= set(typed)]
    if not whole and len(found) > 1:
        raise Refusal(
            say("tools.which_score", scores=listing([each.name for each in found[:6]], "or"))
        )
    score = max(whole or found, key=lambda each: len(each.name))
    number = int(change["sign"] + change["number"]) + (score.now if change["sign"] else 0)
    return Action(ActionKind.SET_SCORE, score.id, amount=number)


_READ = (
    oracle_questions.read,
    _note,
    _roll,
    table_rolls.draw,
    table_rolls.shuffle,
    _set,
    _add,
    _forget,
    _remove,
)
READERS = dict(zip(VERBS, _READ, strict=True))
