"""Answering a question for the oracle, and keeping what the dice say."""

from dataclasses import replace

from solo_gm.core.actions import Action, EarlierRoll, OracleFinding, OracleQuery
from solo_gm.core.events import Event
from solo_gm.engine.events import OracleForgot, OracleKnew
from solo_gm.engine.stage import Stage
from solo_gm.tables import yes_no
from solo_gm.tables.yes_no import OracleHinted, OracleRoll

MOST_ROLLS = 200  # that the world keeps


def ask(stage: Stage, action: Action) -> None:
    query, question, rolls = action.details, action.text, stage.game.world.oracle_rolls
    assert isinstance(query, OracleQuery)
    match query.settled:
        case OracleFinding(answer, basis, subject):
            stage.turn.log(OracleKnew(question, answer, basis, subject))
        case EarlierRoll(index, opposite):
            stage.turn.log(_again(rolls[index], question, opposite))
        case None:
            rolled, event = yes_no.ask(question, query, stage.turn.streams, stage.turn.tables)
            rolls.append(replace(rolled, question=question, about=query.about, place=place(stage)))
            stage.turn.log(event)
            if len(rolls) > MOST_ROLLS:
                stage.turn.log(OracleForgot(rolls.pop(0).question, MOST_ROLLS))


def _again(rolled: OracleRoll, question: str, opposite: bool) -> Event:
    if not rolled.roll:
        return OracleHinted(question, rolled.words)
    again = replace(rolled.answered(), repeated=True)
    if opposite:
        return replace(again, question=question, yes=not again.yes, opposite_of=rolled.question)
    return again


def place(stage: Stage) -> str:
    """The name of the scene in which a question is asked. Empty between adventures."""
    return stage.scene.name if stage.adventure.scene and not stage.between_adventures else ""
