"""Answers from the text that has been shown, and reasons not to roll from any text at all."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from solo_gm.core.actions import OracleFinding
from solo_gm.core.text import paragraphs
from solo_gm.engine.adventure.shown import TextPassage, TextSource
from solo_gm.parser.oracle.claims import (
    HAVE,
    YOU,
    Claim,
    asked,
    head_of,
    stated,
    verdict,
    with_names,
)
from solo_gm.parser.oracle.from_state import finding
from solo_gm.parser.oracle.words import akin, scale_of, terms_in, written
from solo_gm.parser.vocabulary import vocabulary

Names = Sequence[tuple[str, str]]

_BREAK = re.compile(
    r"""(?<!\bMr\.)(?<!\bMrs\.)(?<!\bDr\.)(?<!\bSt\.)(?:(?<=[.!?])|(?<=[.!?]"))\s+(?="?[A-Z])"""
)
_QUOTES = str.maketrans("\u201c\u201d", '""')
# They name nothing, so a text is no nearer to a question for sharing them.
_EMPTY = (
    "you have he she they anyone anything and or who what where when why how which whom whose many "
    "must like as than go get come thing else other more kind sort"
)
_LONGEST_QUOTE = 300
_OFTEN = 3  # passages with a word, at which it is one of the adventure's themes


@dataclass(frozen=True)
class ShownSentence:
    text: str  # with its quotation marks closed
    spoken: str  # the part of it that is speech
    told: str  # the rest


@lru_cache(maxsize=512)
def _sentences(text: str) -> tuple[ShownSentence, ...]:
    found = []
    for paragraph in paragraphs(text.translate(_QUOTES)):
        speaking = False
        for sentence in _BREAK.split(paragraph):
            sentence = f'"{sentence}' if speaking else sentence
            speaking = sentence.count('"') % 2 == 1
            sentence = f'{sentence}"' if speaking else sentence
            parts = sentence.split('"')
            found.append(ShownSentence(sentence, ", ".join(parts[1::2]), ", ".join(parts[::2])))
    return tuple(found)


def _quote(passage: TextPassage, sentence: ShownSentence, yes: bool | None) -> OracleFinding:
    text = sentence.text
    if passage.source is TextSource.SHEET and not text.startswith(passage.owner):
        text = f"{passage.owner}: {text}"
    text = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
    basis = "shown" if yes is not None else "dated" if passage.dated else "mentioned"
    return finding(yes, basis, text)


def _wanted(claim: Claim) -> list[frozenset[str]]:
    """For each word of the claim that names something, the terms that would bear on it."""
    book, empty, wanted = vocabulary(), terms_in(_EMPTY), {}
    for word in (word for word in claim.words if word.term not in empty):
        if word.term[0] == "@":
            wanted[word.term] = terms_in(word.term) - terms_in(f"the of {written().titles}")
        else:
            wanted[word.term] = akin(word.term, book.meant_by([word.said]))
    return list(wanted.values())


def _context(passage: TextPassage) -> frozenset[str]:
    return _terms_around(passage.text, passage.owner, passage.about)


@lru_cache(maxsize=2048)
def _terms_around(*texts: str) -> frozenset[str]:
    return frozenset().union(*map(terms_in, texts))


def follows(
    claim: Claim, shown: Sequence[TextPassage], names: Names, scene: str, hearsay: bool = True
) -> OracleFinding | None:
    """Yes or no, if a shown sentence says so and nothing since has put it in doubt."""
    wanted = _wanted(claim)
    if not wanted or claim.future:
        return None
    lone = len(claim.words) == 1
    if lone and not claim.exists:
        return None
    for at in reversed(range(len(shown))):
        passage = shown[at]
        if passage.source is TextSource.LIST or any(
            each.isdisjoint(_context(passage)) for each in wanted
        ):
            continue
        if (lone or claim.local) and passage.scene != scene:
            continue
        for sentence in _sentences(passage.text):
            for statement, is_speech in _statements(sentence, passage, names):
                if lone and not (statement.negated or _introduces(statement, claim)):
                    continue
                if (is_speech and (lone or not hearsay)) or (passage.dated and not is_speech):
                    continue
                # What a person says of themselves outlasts talk of them, but not of the matter.
                subjects = wanted[-1:] if is_speech else [wanted[0], wanted[-1]]
                yes = verdict(statement, claim)
                if yes is not None and not _comes_up(subjects, shown[at + 1 :]):
                    return _quote(passage, sentence, yes)
    return None


def _comes_up(subjects: Sequence[frozenset[str]], later: Sequence[TextPassage]) -> bool:
    """Whether later narration speaks of any of these, and so may have changed them."""
    story = (each for each in later if each.source in (TextSource.STORY, TextSource.OUTCOME))
    told = " ".join(sentence.told for each in story for sentence in _sentences(each.text))
    return any(terms_in(told) & each - {"in", "out"} for each in subjects)


def _introduces(statement: Claim, claim: Claim) -> bool:
    return any(word.opens and word.term == claim.terms[0] for word in statement.words)


def _statements(
    sentence: ShownSentence, passage: TextPassage, names: Names
) -> Iterator[tuple[Claim, bool]]:
    """Each thing that the sentence asserts, and whether it is somebody's speech."""
    if passage.source is TextSource.SHEET:  # every part of it is said of its owner
        parts = re.split("[,;:]", sentence.text.removeprefix(passage.owner))
        said = [claim for part in parts for claim in stated(f"{passage.owner} is {part}")[:1]]
        yield from ((with_names(claim, names), False) for claim in said)
        return
    speaker = next((key for name, key in names if name == passage.owner), "they")
    yield from ((with_names(claim, names), False) for claim in stated(sentence.told))
    yield from ((with_names(claim, names), True) for claim in stated(sentence.spoken, speaker))


def _is_plain_to_see(claim: Claim) -> bool:
    """Whether it asks how something looks or stands, or what it is doing."""
    scales = [scale_of(key) for key in claim.terms[1:]]
    doing = any(word.said.endswith("ing") and not word.opens for word in claim.words[1:2])
    placed = any(word.link == "at" for word in claim.words[1:2])
    present = claim.opening in ("is", "are") and not claim.future
    return present and (doing or placed or any(scale and scale.plain for scale in scales))


def _enough(wanted: Sequence[frozenset[str]], terms: frozenset[str]) -> int:
    """How many of the claim's words the terms bear on, if that is most of them. Otherwise 0."""
    hits = sum(1 for each in wanted if not each.isdisjoint(terms))
    return hits if hits >= min(2, len(wanted)) and 3 * hits >= 2 * len(wanted) else 0


def mention(
    claim: Claim, shown: Sequence[TextPassage], scene: str, own: bool = False
) -> OracleFinding | None:
    """The shown sentence that bears most on the claim, if one may have settled it.

    Of one of the player's `own` people, it is not enough that a sentence names them.
    """
    wanted = _wanted(claim)
    if not wanted or (own and len(wanted) == 1 and claim.opening != "who"):
        return None
    exact, best = set(claim.terms), None
    for at, passage in enumerate(shown):
        nearby = passage.scene in ("", scene) or len(wanted) > 1 or not claim.local
        hits = _enough(wanted, _context(passage)) if nearby else 0
        anchors = frozenset() if own else _anchors(claim, wanted, passage.scene == scene)
        for sentence in _sentences(passage.text) if hits or anchors & _context(passage) else ():
            terms = terms_in(sentence.text)
            bearing = [not each.isdisjoint(terms) for each in wanted]
            if (any(bearing) and (hits or anchors & terms)) or anchors & terms_in(passage.about):
                states = passage.source is not TextSource.LIST
                rank = (hits, sum(bearing), bearing[-1], len(exact & terms), states, at)
                if best is None or rank > best[0]:
                    best = rank, passage, sentence
    return best and _quote(best[1], best[2], None)


def _anchors(claim: Claim, wanted: Sequence[frozenset[str]], here: bool) -> frozenset[str]:
    """The terms of which one is enough, since the adventure may have said the rest in its way."""
    named = claim.terms[0][0] == "@"
    # "Does Ursula own an orchard?", where an orchard has just been spoken of.
    anchors = frozenset(claim.terms[-1:] if here and named and claim.words[-1].opens else ())
    # A person has a life beyond the adventure, but a thing that it describes is wholly its own.
    first = claim.words[0]
    definite = first.opens and not (named or claim.exists or claim.future or claim.indefinite)
    if (definite or _is_plain_to_see(claim)) and first.term not in terms_in(_EMPTY):
        return anchors | wanted[1 if named and claim.words[0].owner and wanted[1:] else 0]
    return anchors


def having_last_word(
    claim: Claim, shown: Sequence[TextPassage], *sources: TextSource
) -> OracleFinding | None:
    """The latest sentence from those sources that has the claim's last word."""
    for passage in (each for each in reversed(shown) if each.source in sources):
        for sentence in _sentences(passage.text):
            if claim.terms[-1] in terms_in(sentence.text):
                return _quote(passage, sentence, None)
    return None


def introduction(claim: Claim, shown: Sequence[TextPassage]) -> OracleFinding | None:
    """For "is Sallow a lawyer?", the sentence that says what he is: "Sallow, solicitor"."""
    name = claim.words[0].said
    if claim.opening not in ("is", "was") or claim.exists or not name or claim.words[0].owner:
        return None
    described = re.compile(rf"\b{re.escape(name.title())}( [A-Z]\w+)?(, (?!and|but)\w| is )")
    for passage in shown:
        for sentence in _sentences(passage.text) if described.search(passage.text) else ():
            if described.search(sentence.text):
                return _quote(passage, sentence, None)
    return None


def worth_a_look(claim: Claim, unshown: Sequence[TextPassage], here: Collection[str]) -> str:
    """The name of something here at which a look, which is free, may answer the claim."""
    wanted = _wanted(claim)
    for each in (each for each in unshown if each.source is TextSource.LOOK and each.owner in here):
        named = {head_of(each.owner), f"@{each.owner.casefold()}"} & {*claim.terms}
        if named and wanted[1:] and _enough(wanted, _context(each)):
            return each.owner
    return ""


def may_be_settled(claim: Claim, unshown: Sequence[TextPassage], scene: str) -> bool:
    """Whether text that has not been shown may bear on the claim. It never gives an answer."""
    if not (wanted := _wanted(claim)):
        return False
    if len(wanted) == 1:
        # A verb alone, as in "who lives here?", is in any text.
        if not (claim.exists or any(word.opens or scale_of(word.term) for word in claim.words)):
            return False
        having = [each for each in unshown if not wanted[0].isdisjoint(terms_in(each.text))]
        if claim.local:
            return any(each.scene == scene for each in having)
        exact = [each for each in having if not terms_in(each.text).isdisjoint(claim.terms[-1:])]
        return any(each.scene == scene for each in having) or len(exact) >= _OFTEN
    return any(
        _enough(wanted, terms_in(sentence.text) | terms_in(f"{each.owner} {each.about}"))
        for each in unshown
        if _enough(wanted, _context(each))
        for sentence in _sentences(each.text)
    )


def names_the_unseen(claim: Claim, unshown: Sequence[TextPassage], seen: frozenset[str]) -> bool:
    """Whether the claim names a person, place or thing that no shown text has."""
    terms = set(claim.terms) - {YOU, HAVE}
    for each in (each for each in unshown if each.source is TextSource.NAME):
        whole = set(asked(each.text).terms)
        # One of the cast is known by a given name or a family name alone.
        proper = terms_in(" ".join(word for word in each.text.split() if word.istitle()))
        in_the_cast = not (each.scene or each.owner)
        known_by = (proper & whole) - terms_in(written().titles) if in_the_cast else set()
        if (whole and whole <= terms and not whole <= seen) or (known_by & terms) - seen:
            return True
    return False
