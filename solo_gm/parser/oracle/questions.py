"""The shape of a question for the oracle: its odds, and whether it is open or a choice.

Nothing here needs a game, so `solo-gm oracle ask` reads questions in the same way.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from solo_gm.core.actions import OracleQuery
from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt, slug
from solo_gm.core.words import tokens
from solo_gm.datafiles.messages import say
from solo_gm.parser.oracle.words import words_in, written
from solo_gm.tables.odds import EVEN_CHANCE

# The table of sparks for each kind of open question.
_OPEN_ENDED = {
    **dict.fromkeys(("how many", "how much"), "how-many"),
    **dict.fromkeys(("how long", "how old"), "when"),
    **dict.fromkeys(("whose", "whom"), "who"),
    **{word: word for word in ("who", "what", "where", "when", "why", "how")},
    "which": "what",
}
AUXILIARIES = words_in(
    "is are was were am do does did has have had will would can could should shall"
)
_FIGURES = (
    r"(?P<percent>-?\d{1,9}(?:\.\d{1,9})?) ?(?:%|per ?cent\b)"
    r"|(?P<yes>\d{1,9}) (?:chances? )?(?:in|out of) (?P<of>\d{1,9})\b"
    r"|(?P<one>\d{1,9}) ?(?P<by>[/:-]| to ) ?(?P<other>\d{1,9})\b(?P<against> against)?(?: on\b)?"
)
_BEFORE_ODDS = (
    r"(?:(?:at|with|the|odds|chance|are|is|of|an?|about|it'?s|i'?d say|say)\b[ :=]*){0,4}"
)
_AFTER_ODDS = r"(?: (?:odds|chance|likely)\b)?"
_PAUSE = r"[,:;.()\[\]\u2013\u2014-]"
_OR_NOT = re.compile(r"(?i),? or (not|no|what|(is|are|does|do)n'?t \w+)\W*$|\byes or no\b\W*")
_MOST_ALTERNATIVES = 20


@dataclass(frozen=True)
class Alternative:
    label: str
    question: (
        str  # that asks for this one alone; empty if it is only a pick, as in "left or right?"
    )


@dataclass(frozen=True)
class OracleQuestion:
    text: str  # without its odds
    chance: int | None  # None if no odds were given
    spark: str
    alternatives: tuple[Alternative, ...]
    core: str  # the sentence that asks

    @property
    def query(self) -> OracleQuery:
        """What to ask the dice, if nothing else answers."""
        labels = tuple(each.label for each in self.alternatives)
        return OracleQuery(EVEN_CHANCE if self.chance is None else self.chance, self.spark, labels)


def read(text: str) -> OracleQuestion:
    chance, question = split_odds(text)
    if not slug(question):
        raise Refusal(say("tools.empty_question"))
    return shape(question, chance)


@lru_cache(maxsize=512)
def shape(question: str, chance: int | None = None) -> OracleQuestion:
    sentences = re.split(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)(?<=\w)[.!] |(?<=\?) ", question)
    asking = [each for each in sentences if each.endswith("?") and slug(each)] or sentences
    core = _OR_NOT.sub("", asking[-1]).strip() or question
    core = re.sub(r"(?i)^(how likely is it|what are the (odds|chances)) (that )?", "", core)
    opening = tokens(core)[:2] or [""]
    alternatives = _alternatives(core)
    spark = _OPEN_ENDED.get(" ".join(opening)) or _OPEN_ENDED.get(opening[0], "")
    return OracleQuestion(question, chance, "" if alternatives else spark, alternatives, core)


@cache
def _phrases() -> dict[str, int]:
    odds = written().odds.items()
    return {phrase.strip(): chance for chance, text in odds for phrase in text.split(",")}


@cache
def _odds() -> re.Pattern[str]:
    phrases = "|".join(each.replace(" ", "[ -]") for each in sorted(_phrases(), key=len)[::-1])
    odds = rf"{_BEFORE_ODDS}(?:(?P<phrase>{phrases})\b|{_FIGURES}){_AFTER_ODDS}"
    return re.compile(rf"[(\[]?{odds}[)\]]?", re.IGNORECASE)


def split_odds(text: str) -> tuple[int | None, str]:
    """The chance of a yes that is stated before or after the question, and the question."""
    if first := _odds().match(text):
        rest = re.sub(rf"^(?: |{_PAUSE})*(?:that )?", "", text[first.end() :])
        set_apart = re.match(rf" ?{_PAUSE}| that\b|$", text[first.end() :]) or text[0] in "(["
        # "A remote farm or a town?" has no odds, though "likely the door is locked" has.
        opens = not AUXILIARIES.isdisjoint(tokens(rest)[:1])
        alone = first["percent"] or first[0] == first["phrase"]
        if set_apart or opens or (alone and not _alternatives(text)):
            return _chance(first), rest
    for gap in re.finditer(rf"\? *|(?:{_PAUSE}| )+", text):
        near_the_end = len(text) - gap.end() < 60
        if not near_the_end or not (last := _odds().fullmatch(text[gap.end() :].rstrip(" .!?"))):
            continue
        paused = re.search(r"[?,:;.(\[\u2013\u2014]| -", gap[0])
        plainly = last["percent"] or (last["phrase"] or "").lower().endswith("likely")
        # "Is rain likely?" asks; "is it locked unlikely" gives odds.
        if paused or (plainly and not text.endswith("?") and tokens(text[: gap.start()])[2:]):
            asked = "?" if "?" in gap[0] + text[gap.end() :] else ""
            return _chance(last), text[: gap.start()].rstrip(" ?") + asked
    return None, text


def chance_of(odds: str) -> int:
    """The chance in 100 that some odds stand for, such as "very likely", "75%" or "1 in 6"."""
    if not (found := _odds().fullmatch(f"{odds}%" if odds.isdecimal() else odds.strip())):
        raise Refusal(say("tools.odds_usage", odds=excerpt(odds)))
    return _chance(found)


def _chance(found: re.Match[str]) -> int:
    if found["phrase"]:
        return _phrases()[" ".join(tokens(found["phrase"]))]
    if found["percent"]:
        part, whole = float(found["percent"]), 100
    elif found["yes"]:
        part, whole = int(found["yes"]), int(found["of"])
    else:
        one, other = int(found["one"]), int(found["other"])
        fraction = found["by"] == "/" and one + other != 100  # 1/6, but 50/50
        part, whole = other if found["against"] else one, other if fraction else one + other
    if not whole or not 0 <= part <= whole:
        raise Refusal(say("tools.odds_usage", odds=excerpt(found[0])))
    rounded = round(100 * part / whole)
    return min(99, max(1, rounded)) if 0 < part < whole else rounded


def _alternatives(question: str) -> tuple[Alternative, ...]:
    """The alternatives of "left or right?", "is it red, green or blue?" and the like."""
    body = question.rstrip(" ?.!")
    lead, colon, listed = body.rpartition(":")
    *firsts, last = re.split(r"(?i),? or ", listed.strip())
    parts = [part.strip() for each in (*firsts, last) for part in each.split(",") if slug(part)]
    if not firsts or not 1 < len(parts) <= _MOST_ALTERNATIVES:
        return ()
    opening, ending = tokens(parts[0])[0], tokens(parts[-1])[0]
    if opening in _OPEN_ENDED and parts[2:]:  # "which way, left or right?"
        return tuple(Alternative(each, "") for each in parts[1:])
    if colon or (opening not in AUXILIARIES and opening not in _OPEN_ENDED):
        return tuple(Alternative(each, lead and f"{lead} {each}") for each in parts)
    if ending in AUXILIARIES:  # "is he asleep, or is he dead?"
        return tuple(Alternative(_stated(each), each) for each in parts)
    stem, first = _split_like(parts[0].split(), parts[1].split())
    deciding = opening in ("should", "shall") or opening in _OPEN_ENDED
    return tuple(Alternative(e, "" if deciding else f"{stem} {e}") for e in (first, *parts[1:]))


def _stated(question: str) -> str:
    """The words of a question in a statement's order: "is he dead" gives "he is dead"."""
    verb, *rest = question.split()
    size = 2 if rest and rest[0].lower() in (*words_in(written().determiners), "my") else 1
    return " ".join([*rest[:size], verb.lower(), *rest[size:]]) if rest[size:] else question


def _split_like(words: list[str], second: list[str]) -> tuple[str, str]:
    """Splits the first alternative from the words before it, by the shape of the second."""
    lower, start = [word.lower() for word in words], second[0].lower()
    kinds = ({*words_in(written().determiners), "my", "his", "her"}, {*written().links, "under"})
    alike = next((kind for kind in kinds if start in kind), {start})
    starts = [at for at, word in enumerate(lower) if at > 1 and word in alike]
    subject_ends = 3 if lower[1:] and lower[1] in kinds[0] else 2
    cut = starts[-1] if starts else max(len(words) - len(second), subject_ends)
    cut = min(cut, len(words) - 1)
    return " ".join(words[:cut]), " ".join(words[cut:])
