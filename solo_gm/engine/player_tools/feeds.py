"""The player's own tables, feeding the GM with names, places and complications."""

import re
from collections.abc import Callable

from solo_gm.core.actions import Action, FeedSetting
from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Stream
from solo_gm.core.text import in_a_sentence
from solo_gm.engine.events import SettingChanged, TableRolled
from solo_gm.engine.player_tools.table_rolls import roll_on
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Feed
from solo_gm.scenario.generator.brief import Figure, Recall
from solo_gm.scenario.model import Happening
from solo_gm.tables import rolling

KINDS = ("names", "places", "complications")
MAX_NAME, MAX_PLACE, MAX_TEXT = 40, 50, 600
MOST_PLACES = 3  # in one job: the rest of its sites hold the plot's clues and dangers
_BRACKETS = str.maketrans("{}<>", "()()")  # these would be taken for slots
# An initial, a word with no vowel such as St or Mrs, or a title. Its full stop ends nothing.
_TITLES = "Capt|Prof|Rev|Col|Gen|Maj|Adm|Gov|Hon|Ste|Mme"
_SHORTENED = rf"\b(?:[A-Z]|[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{{1,3}}|{_TITLES})\."
_FIRST_PHRASE = re.compile(rf"(?:{_SHORTENED}|[^,.;:(\u2013\u2014])*")


def set_feed(stage: Stage, action: Action) -> None:
    """Has a table feed the GM with names, places or complications; with no table, stops that."""
    kind, table, game, setting = action.option, action.target, stage.game, action.details
    assert isinstance(setting, FeedSetting)
    pronoun = setting.pronoun
    game.feeds = [f for f in game.feeds if f.kind != kind or (pronoun and f.pronoun != pronoun)]
    if table:
        drawn = dict(game.drawn)
        roll_on(stage, table, Stream.PLAYER)  # so that one that cannot be rolled is refused now
        game.drawn = drawn
        game.feeds.append(Feed(kind, table, setting.only, pronoun))
    value = f"from {table}, {'in place of' if setting.only else 'beside'} the GM's own"
    stage.turn.log(SettingChanged(kind, value if table else "from the GM's own tables"))


def _fed(stage: Stage, feed: Feed) -> rolling.TableResult | None:
    """A roll on the feed's table, or None past the table's limits, so that play never stops."""
    try:
        return roll_on(stage, feed.table, Stream.ORACLE)
    except Refusal:
        return None


def _due(stage: Stage, kind: str, pronoun: str = "") -> Feed | None:
    """The feed to use now, if any. One that is used beside the GM's tables is due half the time."""
    feeds = [f for f in stage.game.feeds if f.kind == kind and f.pronoun in ("", pronoun)]
    due = feeds and (feeds[-1].only or stage.turn.streams.die(2, Stream.ORACLE) == 1)
    return feeds[-1] if due else None


def _phrase(text: str, most: int) -> str:
    phrase = "".join(_FIRST_PHRASE.findall(text.translate(_BRACKETS))[:1]).strip()
    return phrase if len(phrase) <= most else phrase[:most].rpartition(" ")[0]


def names(stage: Stage) -> Callable[[str], str]:
    """A function from a pronoun to a name off the player's table, or to "" if none is due."""

    def name(pronoun: str) -> str:
        result = (feed := _due(stage, "names", pronoun)) and _fed(stage, feed)
        return _phrase(result.cells[0] or result.text, MAX_NAME) if result else ""

    return name


def places(stage: Stage) -> list[Recall]:
    found: dict[str, Recall] = {}
    for feed in (each for each in stage.game.feeds if each.kind == "places"):
        for _ in range(MOST_PLACES if feed.only else 1):
            result = _fed(stage, feed)
            if result and (name := _phrase(result.cells[0] or result.text, MAX_PLACE)):
                more = result.text.translate(_BRACKETS)[:MAX_TEXT]
                found[name] = Recall(
                    "found-place", Figure(_as_a_place(name)), "" if more == name else more
                )
    return list(found.values())


def _as_a_place(name: str) -> str:
    """The name for use in a sentence: "the ruined tower", but "Gallows Oak" as it is."""
    first, _, rest = name.partition(" ")
    if first.lower() in ("a", "an") and rest:
        return f"the {rest}"
    common = first.lower() != "the" and (name.islower() or (rest.islower() and bool(rest)))
    return f"the {name.lower()}" if common else in_a_sentence(name)


def complication(stage: Stage, due: bool = False) -> Happening | None:
    """Rolls a complication if one is due. The player interprets it, so it only costs time."""
    every = [each for each in stage.game.feeds if each.kind == "complications"]
    feed = every[-1] if due and every else _due(stage, "complications")
    result = feed and _fed(stage, feed)
    if not result:
        return None
    stage.turn.log(TableRolled("A complication", result.dice, result.roll, result.text[:MAX_TEXT]))
    return Happening(time=int(stage.adventure.clock + 1 < stage.scenario.clock.size))
