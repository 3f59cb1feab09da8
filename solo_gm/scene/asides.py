"""Commands that can be played at any prompt and leave the question standing."""

from collections.abc import Callable
from dataclasses import replace

from solo_gm.core import dice
from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Stream
from solo_gm.core.text import listing, slug
from solo_gm.core.words import tokens, words_of
from solo_gm.oracle import yes_no
from solo_gm.oracle.odds import Odds
from solo_gm.scene import additions, knowledge
from solo_gm.scene.events import DiceRolled, NoteWritten, SettingChanged
from solo_gm.scene.stage import Stage

ANSWERS_KEPT = 50
_OPEN_ENDED = ("who", "what", "where", "when", "why", "how", "which")


def ask(stage: Stage, text: str) -> None:
    """`ask QUESTION`, or with odds first: `ask likely QUESTION`."""
    first, _, rest = text.partition(" ")
    stated = first.lower().rstrip(":,")
    odds, question = (Odds(stated), rest) if stated in list(Odds) else (Odds.EVEN, text)
    if not slug(question):
        raise Refusal("Ask a yes/no question, such as: ask likely is the door locked?")
    if tokens(question)[0] in _OPEN_ENDED:
        raise Refusal(
            "The oracle answers only yes or no. To ask a person, pick one of their topics."
        )
    if known := knowledge.consult(stage, question):
        stage.turn.log(known)
        return
    answers, gist = stage.adventure.answers, " ".join(words_of(question)) or slug(question)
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
    rolled = dice.roll(text, stage.turn.streams, Stream.PLAYER)
    stage.turn.log(DiceRolled(text, list(rolled.faces), rolled.total))


def set_switch(stage: Stage, text: str) -> None:
    switches, settings = stage.rules.switches, stage.rules.settings(stage.game.party)
    if not switches:
        raise Refusal(f"{stage.rules.title} has nothing to set.")
    *words, value = tokens(text) or [""]
    name = " ".join(words)
    if value not in switches.get(name, ()):
        each = [
            f"{key} {'|'.join(values)} (now {settings[key]})" for key, values in switches.items()
        ]
        raise Refusal(f"You can set {listing(each, 'or')}.")
    settings[name] = value
    stage.turn.log(SettingChanged(name, value))


ASIDES: dict[str, Callable[[Stage, str], None]] = {
    "ask": ask,
    "note": note,
    "roll": roll,
    "set": set_switch,
    "add": additions.add,
    "forget": additions.forget,
}
