"""Claims: what a question asks, or a sentence states, as a row of terms that can be compared."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from solo_gm.core.words import tokens
from solo_gm.parser.oracle.questions import AUXILIARIES
from solo_gm.parser.oracle.words import rivals, scale_of, term, terms_in, words_in, written

YOU, HAVE = "you", "have"
PRONOUNS = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she"}
_OWNERS = {"my": "i", "our": "we", "your": "you", "his": "he", "their": "they"}
_FIRST_PERSON = ("i", "me", "myself")
_WEATHER = {"rain", "snow", "mist", "wind", "storm", "cloudy"}
_MOST_WORDS = 60
_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in {
        r"[\u2018\u2019`]": "'",
        r"\bwon'?t\b": "will not",
        r"\b(can'?t|cannot)\b": "can not",
        r"\b(do|does|did|is|are|was|were|would|could|should|have|has|had)n'?t\b": r"\1 not",
        r"\b(what|where|who|how|there|that|it|he|she)'s\b": r"\1 is",
        r"'(m|re)\b": " is",
        r"'ll\b|\b(going|about) to\b|\bgonna\b": " will",
        r"'ve\b": " have",
        r"'d\b": " would",
        r"'s\b|(?<=s)'(?= )": " s",
        r"\b(the|a|her|his|my|s) will\b": r"\1 wills",  # the noun
        r"\bno[ -]one\b": "nobody",
        r"\b(at all|by any chance|happens? to|made (out )?of|right(?= now))\b": "",
        r"\b(on|with) (me|us)$|\bin (my|our|the) (pack|bag|backpack|inventory)$": "",
        r"\bin (this |the )?(room|place|town)$": "here",
        r"\bin sight\b|\bclose by\b|\b(in|around|near) here\b": "here",
        r"\bon fire\b": "alight",
        r"\bon (my|our) side\b": "friendly",
        r"\b(have|has) to\b": "must",
    }.items()
]


@dataclass(frozen=True)
class Word:
    term: str
    link: str = ""  # the preposition before it
    opens: bool = False  # it follows a determiner, so it starts a noun's phrase
    owner: bool = False  # as "Gannet" is in "Gannet's cat"
    said: str = ""


@dataclass(frozen=True)
class Claim:
    words: tuple[Word, ...]
    negated: bool = False
    future: bool = False
    local: bool = False  # it says "here", "this" or the like
    opening: str = ""  # a question's first word
    exists: bool = False  # it asks "is there ...?"
    indefinite: bool = False  # it asks "does a ...?"
    passive: bool = False  # it asks "are we being ...?"

    @property
    def terms(self) -> tuple[str, ...]:
        return tuple(word.term for word in self.words)


def _plain(text: str) -> list[str]:
    text = text.casefold().rstrip(" ?.!")
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return tokens(text)[:_MOST_WORDS]


@lru_cache(maxsize=1024)
def asked(question: str) -> Claim:
    """What the question claims, if the answer is yes."""
    words, lists = _plain(question), written()
    opening = words[0] if words else ""
    if opening in AUXILIARIES and words[1:2] == ["not"]:
        del words[1]  # "Isn't it locked?" has the answer of "Is it locked?"
    exists = "there" in words[:3]
    sensing = words[2:3] and words[1] in ("i", "we") and words[2] in words_in(lists.senses)
    if sensing and opening in ("can", "do"):
        words, opening, exists = ["here", *words[3:]], "is", True
    elif opening in ("has", "have", "had"):
        # "Has she a cat?" owns; "has she left?" does not.
        noun = next((at for at, word in enumerate(words) if at > 1 and word in ("a", "any")), 0)
        owns = 0 < noun < 4 and (noun == 2 or words[1] in ("the", *words_in(lists.titles)))
        words = [*words[1:noun], HAVE, *words[noun:]] if owns and "got" not in words else words[1:]
    future = not {"will", "shall", "would"}.isdisjoint(words)
    pointing = words_in(lists.local).intersection(words)
    # The "it" of "is it raining?" points at nothing.
    local = bool(pointing - {"it"} if _WEATHER & {*map(term, words)} else pointing)
    claim = _claim([word for word in words if word not in AUXILIARIES - {"has", "have", "had"}])
    claim = replace(claim, future=future, local=local, opening=opening)
    indefinite = not {"a", "an", "some"}.isdisjoint(words[:2])
    return replace(claim, exists=exists, indefinite=indefinite, passive="being" in words)


def _claim(said: Sequence[str], speaker: str = "") -> Claim:
    lists, negated, link, opens = written(), False, "", False
    words: list[Word] = []
    for at, word in enumerate(said):
        following = said[at + 1] if at + 1 < len(said) else ""
        if word in words_in(lists.negations):
            negated, opens = not negated, word == "no"
            rest = {"nobody": "anyone", "nothing": "anything", "without": HAVE}.get(word)
            words += [Word(rest, link)] if rest else []
        elif word in words_in(lists.determiners):
            opens = True
        elif word in lists.links and following:
            link = lists.links[word]
        elif word == "s" and words:
            words[-1:], opens = [replace(words[-1], owner=True), Word(HAVE)], True
        elif word in _OWNERS or (word == "her" and following):
            owner = _person(_OWNERS.get(word, "she"), speaker)
            words += [Word(owner, link, owner=True, said=word), Word(HAVE)]
            link, opens = "", True
        elif word not in words_in(lists.filler) and word not in words_in(lists.local):
            key = _person(word, speaker)
            perfect = key == HAVE and (following == "been" or _is_participle(following))
            if not perfect and not (key == HAVE and words and words[-1].term == HAVE):
                words.append(Word(key, link, opens, said=word))
            link, opens = "", False
    return Claim(tuple(words), negated)


def _person(word: str, speaker: str) -> str:
    """The word's term. In somebody's speech, "I" is the speaker and "we" is not the heroes."""
    if speaker and word in (*_FIRST_PERSON, "we", "us"):
        return speaker if word in _FIRST_PERSON else "they"
    return PRONOUNS.get(word) or term(word)


def _is_participle(word: str) -> bool:
    return word.endswith("ed") or word in words_in("held bought gone left sent seen taken made")


@lru_cache(maxsize=1024)
def stated(sentence: str, speaker: str = "") -> tuple[Claim, ...]:
    """What a sentence asserts, clause by clause. `speaker` is the term for whoever says it."""
    return () if "?" in sentence else tuple(_asserted(sentence, speaker))


def _asserted(sentence: str, speaker: str) -> Iterator[Claim]:
    lists = written()
    clause: list[str] = []
    for part in re.split(r"[,;:()\u2013\u2014]", sentence):
        for word in (*_plain(part), ","):
            if word in words_in(lists.hedges):
                # "The Sea goes out, like someone who ..." still says that the Sea goes out.
                yield from [_claim(clause, speaker)] if word in ("like", "as") else []
                return
            if word == "," or word in words_in(lists.joints):
                yield _claim(clause, speaker)
                clause = []
            else:
                clause.append(word)


def with_names(claim: Claim, names: Sequence[tuple[str, str]]) -> Claim:
    """The claim with each person's name, or a part of it, as one word.

    `names` pairs each name with the term to put for it, the likeliest to be meant first.
    """
    words, titles = list(claim.words), terms_in(written().titles)
    for name, key in names:
        parts, at = _name_terms(name), 0
        telling = _telling_terms(name)
        while at < len(words) and not telling.isdisjoint(word.term for word in words):
            end = at
            while end < len(words) and words[end].term in parts:
                end += 1
            run = {word.term for word in words[at:end]}
            another = at and words[at - 1].term in titles & _HONORIFICS  # Mr Pell is not Mrs Pell
            if run & telling and not another:
                words[at:end] = [replace(words[at], term=key, owner=words[end - 1].owner)]
            at += 1
    return replace(claim, words=tuple(words))


_HONORIFICS = frozenset({"mr", "mrs", "miss", "ms", "sir", "lady", "lord", "young"})


@lru_cache(maxsize=512)
def _name_terms(name: str) -> frozenset[str]:
    return frozenset(_claim(_plain(name)).terms)


@lru_cache(maxsize=512)
def _telling_terms(name: str) -> frozenset[str]:
    """The words that are enough to name somebody: any with a capital, or else the noun."""
    proper = terms_in(" ".join(word for word in name.split() if word.istitle() and word != "The"))
    telling = (proper & _name_terms(name)) - terms_in(written().titles)
    return telling or frozenset([head_of(name)])


@lru_cache(maxsize=512)
def head_of(name: str) -> str:
    """The term of the noun that a name turns on, such as "heap" in "the heap of spoons"."""
    words = _plain(re.split(r" (?:of|with|in|on|from|at|who|that) | \(|,", name)[0])
    return term(words[-1]) if words else ""


def verdict(statement: Claim, claim: Claim, whole: bool = False) -> bool | None:
    """Whether the claim is true, given the statement. None if that does not follow either way.

    With `whole`, the statement is a question that was answered, and word order counts for less.
    """
    if not claim.words or statement.future != claim.future:
        return None
    if (held := _holds(statement, claim, whole)) is not None:
        return held != claim.negated
    # "Is it shut?", given that it is open.
    at = max((at for at, key in enumerate(claim.terms) if rivals(key)), default=None)
    if at is None or not (scale := scale_of(claim.terms[at])):
        return None
    if at < len(claim.words) - 1:  # "a black cat" is no reason to deny a white one
        return None
    for rival in sorted(rivals(claim.terms[at])):
        other = replace(claim, words=(*claim.words[:at], replace(claim.words[at], term=rival)))
        held = _holds(statement, other, whole)
        if held or (held is False and scale.either_or):
            return held == claim.negated
    return None


def _holds(statement: Claim, claim: Claim, whole: bool) -> bool | None:
    """As `verdict`, but of the claim without its negation, and with no thought for opposites."""
    if statement.terms == claim.terms or (whole and is_the_same(statement, claim)):
        links = [[word.link for word in each.words[1:]] for each in (statement, claim)]
        if whole or links[0] == links[1]:
            return not statement.negated
    if statement.negated:  # whoever has no cat has no black cat
        return False if whole and _contains(claim.words, statement.words) else None
    return True if _contains(statement.words, claim.words) else None


def is_the_same(one: Claim, other: Claim) -> bool:
    """Whether two questions have the same terms, unless they swap who does what to whom."""
    swapped = len(one.words) == 3 and one.terms == other.terms[::-1] != other.terms
    return set(one.terms) - {HAVE} == set(other.terms) - {HAVE} and not swapped


def _contains(long: Sequence[Word], short: Sequence[Word]) -> bool:
    """Whether `short` is a run of `long`, less only light verbs and the adjectives of a noun."""
    if len(short) == 2 and not short[1].link and scale_of(short[1].term):
        # "Are the cobbles warm?", of "warm cobbles".
        pairs = pairwise(long)
        wanted = (short[1].term, short[0].term)
        if any((a.term, b.term) == wanted and not (b.link or b.opens or b.owner) for a, b in pairs):
            return True
    # In "the smell of the sea is strong" and "her sister is rich", neither is said of the first.
    starts = (at for at, word in enumerate(long) if short and word.term == short[0].term)
    return any(not long[at].link and _follows(long[at:], short) for at in starts)


def _follows(long: Sequence[Word], short: Sequence[Word]) -> bool:
    """As `_contains`, where both start with the same term."""
    if len(short) == 1:
        return not long[0].owner or short[0].owner
    wanted, link = short[1], ""
    for at, word in enumerate(long[1:], 1):
        link = word.link or link
        if (word.term, link) == (wanted.term, wanted.link) and _follows(long[at:], short[1:]):
            return True
        adjective = word.opens and long[at + 1 :] and not (long[at + 1].link or long[at + 1].opens)
        if word.owner or not (adjective or word.term in terms_in(written().light)):
            return False
    return False
