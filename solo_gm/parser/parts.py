"""The sentences and clauses of a long line, each read by itself, as evidence for the whole.

In `"Run, Mr Pell!" I bolt for the door`, one part is a clear move and the other only goes with it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.engine.people.model import SMALL_TALK, Matter
from solo_gm.parser.line import TypedLine
from solo_gm.parser.readings import Parsed, Reading
from solo_gm.parser.syntax.sentences import Sentence, plain_words
from solo_gm.parser.vocabulary import NEGATIONS, vocabulary
from solo_gm.parser.weighing import NEVER, Clues, Guess, Ranking

KIND = "part"
LONGEST = 220  # characters of a line whose parts are read one by one
MOST_PARTS = 5
_FAINT = 0.03  # the chance below which a choice is not named at all
_JOINT = re.compile(r"(?i),? (?:and then|then|and|but) |[,:] ")
_SO_THAT = re.compile(r"(?i),? (?:so that|so|because|in order to) .*")
_DENIALS = NEGATIONS | {"nah", "nope"}


@dataclass(frozen=True)
class LinePart:
    line: TypedLine
    chance: float
    guess: Guess  # the likeliest
    reading: Parsed | None  # None if it would be refused
    named: Guess | None  # the likeliest choice that it names

    @property
    def sure(self) -> bool:
        """Whether it would be played if it were the whole line."""
        playable = isinstance(self.reading, Reading) and not self.guess.question
        return playable and self.chance >= self.guess.needs

    @property
    def kind(self) -> ActionKind | None:
        return self.reading.action.kind if isinstance(self.reading, Reading) else None


def is_small_talk(reading: Parsed | None) -> bool:
    """Whether it is colour, or a remark that wants no answer."""
    if not isinstance(reading, Reading):
        return False
    action = reading.action
    return action.kind is ActionKind.COLOUR or (
        action.kind is ActionKind.ASK and action.option in (*SMALL_TALK, Matter.REMARK)
    )


def read(line: TypedLine, ranked: Callable[[TypedLine], Ranking]) -> list[LinePart]:
    """The line's parts, or none if it has only one."""
    if len(line.text) > LONGEST:
        return []
    texts = [text for each in line.said for text in _texts(each, line)]
    if not texts[1:]:
        return []
    found = []
    for text in texts[-MOST_PARTS:]:
        part = TypedLine(text, line.situation)
        ranking = ranked(part)
        chance, guess = ranking[0]
        named = (e for p, e in ranking if e.choice and e.clues.get("named") and p > _FAINT)
        try:
            reading = guess.read()
        except Refusal:
            reading = None
        found.append(LinePart(part, chance, guess, reading, next(named, None)))
    return found


def _texts(sentence: Sentence, line: TypedLine) -> Iterator[str]:
    """The sentence, cut where a new verb or subject starts. Speech keeps whom it is said to."""
    pieces = [sentence.text] if sentence.asks else _clauses(sentence.text)
    said = sentence.spoken or sentence.asks or sentence.to_you
    for piece in filter(plain_words, pieces):
        whom = line.called if said else None
        if whom and whom.words.isdisjoint(plain_words(piece)):
            start = piece[0] if piece.startswith(("I ", "I'")) else piece[0].lower()
            piece = f"{whom.name}, {start}{piece[1:]}"
        yield f'"{piece}"' if sentence.spoken else piece


def _clauses(text: str) -> Iterator[str]:
    text, start = _SO_THAT.sub("", text) if plain_words(text)[4:] else text, 0
    for joint in _JOINT.finditer(text):
        before, after = plain_words(text[start : joint.start()]), plain_words(text[joint.end() :])
        starts = after[:1] in (["i"], ["we"], ["let"]) or vocabulary().find(after)
        if starts and after[1:] and (before[1:] or vocabulary().find(before)):
            yield text[start : joint.start()]
            start = joint.end()
    yield text[start:]


def key_of(guess: Guess) -> str:
    """What tells a choice or a question from the others, in a part as in the whole line."""
    if guess.kinds[-1] == "matter" and not is_small_talk(reading := guess.read()):
        return reading.command
    return guess.choice


def with_their_evidence(guesses: Sequence[Guess], parts: Sequence[LinePart]) -> list[Guess]:
    """The guesses at a whole line with what its parts say for or against each, and theirs."""
    if not parts:
        return list(guesses)
    telling = {key: part for part in parts if part.reading and (key := key_of(part.guess))}
    keys, found = [key_of(each) for each in guesses], []
    for key, guess in zip(keys, guesses, strict=True):
        part = telling.get(key)
        needs = min(guess.needs, _needs(part, parts)) if part else guess.needs
        clues = guess.clues | _clues(key, telling, parts)
        aside = guess.kinds[-1] == "matter" and not key  # a greeting is never all that is meant
        found.append(replace(guess, clues=clues, needs=needs, plain=guess.plain and not aside))
    for key, part in ((key, part) for key, part in telling.items() if key not in keys):
        kinds, clues = (KIND, f"{KIND} {part.guess.kinds[-1]}"), _clues(key, telling, parts)
        found.append(
            replace(part.guess, kinds=kinds, clues=clues, needs=_needs(part, parts), plain=False)
        )
    if any(each.plain for each in found):  # no part of a line is plainer than another
        sure = [key for key, part in telling.items() if part.sure]
        found = [replace(e, plain=True) if key_of(e) in sure else e for e in found]
    return found


def _clues(key: str, telling: dict[str, LinePart], parts: Sequence[LinePart]) -> Clues:
    part = telling.get(key)
    others = [each for each in telling.values() if each is not part and each.sure]
    asking = [each for each in others if each.line.enquires]
    moving = [e for e in others if not e.line.enquires and e.kind is not ActionKind.TALK]
    clues: Clues = {
        "in parts": True,
        "another part asks": bool(asking),
        "another part is a move": any(not each.line.spoken for each in moving),
        "another part says a move": any(each.line.spoken for each in moving),
    }
    if part:
        clues |= {
            "by a part": part.chance,
            "surely by a part": part.sure,
            "by the only sure part": part.sure and not (asking or moving),
            "by the last part": part is parts[-1],
            "by a spoken part": part.line.spoken,
            "by a part that asks": part.line.enquires,
        }
    return clues


def _needs(part: LinePart, parts: Sequence[LinePart]) -> float:
    """What the part needs by itself, unless it is a move that the rest could take back."""
    asks = part.guess.kinds[-1] in ("offer topic", "matter")
    return part.guess.needs if part.sure and (asks or not is_in_doubt(part, parts)) else NEVER


def is_in_doubt(part: LinePart, parts: Sequence[LinePart]) -> bool:
    """Whether another part sets a condition on this one, or a later one denies something."""
    alike = [each for each in parts if each.line.spoken == part.line.spoken]
    at = alike.index(part)
    later = alike[at + 1 :]
    words = [*(e.line.words[0] for e in alike[:at]), *(w for e in later for w in e.line.words)]
    doubted = vocabulary().any_is_a(words, "DOUBT")
    denied = any(not _DENIALS.isdisjoint(each.line.words) for each in later)
    declined = part.kind is ActionKind.ACCEPT and any(e.line.sense == "decline" for e in parts)
    return doubted or denied or declined
