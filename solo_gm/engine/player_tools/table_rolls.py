"""Rolling on the player's tables, drawing from them without replacement, and shuffling."""

from collections.abc import Collection, Mapping

from solo_gm.core.actions import Action
from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Stream
from solo_gm.core.text import excerpt
from solo_gm.datafiles.messages import say
from solo_gm.engine.events import TableResultsJoined, TableRolled, TableShuffled
from solo_gm.engine.stage import Stage
from solo_gm.tables import rolling
from solo_gm.tables.table import Table

DRAW = "draw"  # the action's option
MOST_ROLLS = 20


def _tables(stage: Stage, key: str) -> Mapping[str, Table]:
    """The campaign's copy of a table, first, and all that it links to."""
    if not (tables := stage.content.own_tables(key)):
        raise Refusal(say("tools.no_such_table", table=excerpt(key)))
    return tables


def roll_on(
    stage: Stage, key: str, stream: Stream, draw: bool = False, avoid: Collection[int] = ()
) -> rolling.TableResult:
    """Rolls on the campaign's copy of a table, and keeps what has been drawn."""
    tables, kept = _tables(stage, key), stage.game.drawn
    top = next(iter(tables))
    names = {each: each for each in tables} | {top: key}  # an edited table starts afresh
    decks = [each for each in tables if not tables[each].replacement or (draw and each == top)]
    drawn = {each: list(kept.get(names[each], [])) for each in decks}
    result = rolling.roll(
        top, tables, lambda n: stage.turn.streams.die(n, stream), drawn=drawn, avoid=avoid
    )
    kept.update({names[each]: rows for each, rows in drawn.items() if rows})
    return result


def roll(stage: Stage, action: Action) -> None:
    """Rolls on each table, `amount` times. One table gives no row twice if it has another."""
    keys = [action.target, *action.means] * (action.amount or 1)
    if len(keys) > MOST_ROLLS:
        raise Refusal(say("tools.too_many_rolls", most=MOST_ROLLS))
    had: dict[str, list[int]] = {key: [] for key in keys}
    texts, draw = [], action.option == DRAW
    for key in keys:
        tables, result = _tables(stage, key), roll_on(stage, key, Stream.PLAYER, draw, had[key])
        table = tables[result.table]
        had[key] += table.rows_for(result.roll)
        texts.append(result.text)
        for each in result.shuffled:
            stage.turn.log(TableShuffled(tables[each].name, ran_out=True))
        rolled = TableRolled(table.name, result.dice, result.roll, result.text, None, len(keys) > 1)
        if draw or not table.replacement:
            rolled.left = len(table.rows) - len(stage.game.drawn.get(key, []))
        stage.turn.log(rolled)
    if len(keys) > 1:
        stage.turn.log(TableResultsJoined(" / ".join(texts)))


def shuffle(stage: Stage, action: Action) -> None:
    """Puts back what has been drawn from a table or, with none named, from every table."""
    drawn = stage.game.drawn
    keys = [key for key in drawn if action.target in ("", key.partition("~")[0])]
    if not keys:
        raise Refusal(say("tools.nothing_drawn", table=action.target or "any table"))
    for key in keys:
        del drawn[key]
        copy = stage.content.own_tables(key)  # there is none of a table that was only linked to
        stage.turn.log(TableShuffled(next((t.name for t in copy.values()), key), ran_out=False))
