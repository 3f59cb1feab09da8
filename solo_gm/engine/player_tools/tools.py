"""Commands that can be played at any prompt and leave the question standing."""

from collections.abc import Callable
from dataclasses import replace

from solo_gm.core import dice
from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Stream, draw
from solo_gm.core.text import listing, slug
from solo_gm.core.words import tokens, words_of
from solo_gm.engine.events import DiceRolled, NoteWritten, OracleHinted, SettingChanged
from solo_gm.engine.player_tools import additions, feeds, oracle, overrides
from solo_gm.engine.stage import Stage
from solo_gm.tables import yes_no
from solo_gm.tables.odds import Odds

ANSWERS_KEPT = 50
# The table of sparks for each kind of open question.
_OPEN_ENDED = {
    **dict.fromkeys(("how many", "how much"), "how-many"),
    **dict.fromkeys(("how long", "how old"), "when"),
    **dict.fromkeys(("whose", "whom"), "who"),
    **{word: word for word in ("who", "what", "where", "when", "why", "how")},
    "which": "what",
}


def ask(stage: Stage, text: str) -> None:
    """`ask QUESTION`, or with odds first: `ask likely QUESTION`."""
    first, _, rest = text.partition(" ")
    stated = first.lower().rstrip(":,")
    odds, question = (Odds(stated), rest) if stated in list(Odds) else (Odds.EVEN, text)
    if not slug(question):
        raise Refusal("Ask a question, such as: ask likely is the door locked?")
    words, gist = tokens(question), " ".join(words_of(question)) or slug(question)
    kind = _OPEN_ENDED.get(" ".join(words[:2])) or _OPEN_ENDED.get(words[0])
    if known := oracle.consult(stage, question, open_ended=bool(kind)):
        stage.turn.log(known)
        return
    if kind:
        # No stream moves, so that a question has one answer for as long as the adventure lasts.
        sparks = stage.turn.tables[f"spark-{kind}"]
        drawn = draw(stage.game.streams.seed, gist, stage.game.adventures_ended)
        stage.turn.log(OracleHinted(question, sparks[drawn % len(sparks)]))
        return
    answers = stage.adventure.answers
    if earlier := answers.get(gist):
        stage.turn.log(replace(earlier, repeated=True))
        return
    answer = answers[gist] = yes_no.ask(question, odds, stage.turn.streams, stage.turn.tables)
    stage.adventure.answers = dict(list(answers.items())[-ANSWERS_KEPT:])
    stage.turn.log(answer)


def note(stage: Stage, text: str) -> None:
    if not text:
        raise Refusal("Write the note after the word, such as: note the ferryman is lying")
    stage.turn.log(NoteWritten(text))


def roll(stage: Stage, text: str) -> None:
    if text.startswith("on "):
        feeds.roll(stage, text.removeprefix("on "))
        return
    rolled = dice.roll(text, stage.turn.streams, Stream.PLAYER)
    stage.turn.log(DiceRolled(text, list(rolled.faces), rolled.total))


def set_switch(stage: Stage, text: str) -> None:
    switches, settings = stage.rules.switches, stage.rules.settings(stage.game.party)
    if feeds.set_feed(stage, text) or overrides.set_score(stage, text):
        return
    *words, value = tokens(text) or [""]
    name = " ".join(words)
    if value not in switches.get(name, ()):
        each = [
            f"{key} {'|'.join(values)} (now {settings[key]})" for key, values in switches.items()
        ]
        raise Refusal(
            f"You can set {listing(each, 'or')}. "
            * bool(each)
            + f"To overrule the GM, set {overrides.scores(stage)} to a number. To have a table "
            "of yours feed it, set names, places or complications to that table."
        )
    settings[name] = value
    stage.turn.log(SettingChanged(name, value))


ASIDES: dict[str, Callable[[Stage, str], None]] = {
    "ask": ask,
    "note": note,
    "roll": roll,
    "set": set_switch,
    "add": additions.add,
    "forget": additions.forget,
    "remove": overrides.remove,
}
