"""Finding the verbs of a sentence, behind its lead-ins, and what each of them acts on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, dropwhile, pairwise, takewhile

from solo_gm.core.words import meaningful, tokens
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax import spelling
from solo_gm.parser.syntax.sentences import Sentence
from solo_gm.parser.vocabulary import DETERMINERS, NEGATIONS, FoundPhrase, vocabulary

DIRECTIONS = frozenset(
    {"up", "down", "in", "out", "on", "over", "under", "across", "along", "through", "past"}
    | {"round", "around", "back", "off", "away", "into", "behind", "below", "above", "onto"}
    | {"north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest"}
)
_PREPOSITIONS = DIRECTIONS | {
    *("to", "at", "for", "from", "with", "using", "about", "towards", "toward", "by", "of"),
    *("beneath", "underneath", "against", "like", "near", "between", "if", "that", "where"),
    *("among", "beside", "before", "until", "upon", "how", "whether", "and", "as"),
}
_INTERJECTIONS = (("wait",), ("stop",), ("hold", "on"), ("hang", "on"), ("listen",), ("hey",))
_ASIDES = ("if", "unless", "because", "while", "when")  # such a clause is not the action
_NOTS = frozenset({"not", "never"})
_DEEPEST = 7
_BEING = ("is", "are", "was", "were", "has", "will")
_NOT_ADVERBS = ("fly", "apply", "reply", "bully", "rally", "sally", "ally", "belly", "jelly")


@dataclass(frozen=True)
class Clause:
    """One way to take a clause. With no `verb`, it only names something."""

    words: tuple[str, ...]  # from the verb on
    verb: str = ""
    found: FoundPhrase | None = None  # if the vocabulary has the verb
    position: int = 0  # of the clause in its line
    hedged: bool = False
    negated: bool = False
    spoken: bool = False
    lead_in: tuple[str, ...] = ()
    outer: bool = False  # its verb may only lead up to another, as in "begin to walk"
    buried: bool = False  # its verb comes after other words, as in "make him turn round"
    names: frozenset[str] = frozenset()  # words that name something here, however slight they look

    @property
    def senses(self) -> tuple[str, ...]:
        return self.found.senses if self.found else ()

    @property
    def shows(self) -> str:
        return vocabulary().senses[self.senses[0]].shows if self.senses else ""

    @property
    def forms(self) -> tuple[str, ...]:
        return vocabulary().forms(self.verb) if self.verb else ()

    @property
    def idiom(self) -> list[str]:
        """The words of its phrase after the first, as in "hit the hay"."""
        return [word for word in self.found.phrase[1:] if word.islower()] if self.found else []

    @property
    def after(self) -> tuple[str, ...]:
        return self.words[self.found.length if self.found else bool(self.verb) :]

    @cached_property
    def rest(self) -> tuple[str, ...]:
        rest = (*self.found.loose, *self.after) if self.found else self.after
        return rest[2:] if rest[:3] == ("one", "of", "the") else rest

    @property
    def tells_of_another(self) -> bool:
        """Whether it says what somebody else does, as in "the gnoll drops dead"."""
        if {"he", "she", "they"} & set(self.lead_in) and self.rest[:1] in (("me",), ("us",)):
            return True
        if self.lead_in[-1:] == ("you",) and self.words[0].endswith("ed"):
            return True  # "You murdered them!"
        later = self.words[1:] if not self.verb else ()
        book = vocabulary()
        return any(
            w in _BEING or (w.endswith("s") and w not in self.names and book.find([w]))
            for w in later
        )

    @cached_property
    def _telling(self) -> list[bool]:
        rest = self.rest
        return [
            _tells(rest, at) or (w in self.names and w not in _PREPOSITIONS)
            for at, w in enumerate(rest)
        ]

    @cached_property
    def content(self) -> list[str]:
        return list(compress(self.rest, self._telling))

    @cached_property
    def object(self) -> list[str]:
        """What it acts on first: the words up to a preposition, or between the first two."""
        words = dropwhile(
            lambda pair: not pair[1] and pair[0] != "and",
            zip(self.rest, self._telling, strict=True),
        )
        return [
            w for w, tells in takewhile(lambda pair: pair[0] not in _PREPOSITIONS, words) if tells
        ]

    @property
    def direct(self) -> bool:
        """Whether its object follows with no preposition, as in "rest my hand"."""
        before = self.rest[: self.rest.index(self.object[0])] if self.object else ("to",)
        return _PREPOSITIONS.isdisjoint(before)


def _is_adverb(word: str) -> bool:
    return word.endswith("ly") and len(word) > 4 and word not in _NOT_ADVERBS


def _tells(words: Sequence[str], at: int) -> bool:
    """Whether the word says anything about what is acted on."""
    word, after = words[at], words[at + 1 : at + 2]
    if word in ("her", "that", "this"):  # a pronoun, unless a noun follows
        return not after or after[0] in _PREPOSITIONS | DETERMINERS | vocabulary().classes["IDLE"]
    idle = word in DETERMINERS or word in _PREPOSITIONS or word in vocabulary().classes["IDLE"]
    return bool(meaningful([word])) and not (idle or _is_adverb(word) or word.isdecimal())


def find_clauses(sentences: Sequence[Sentence], situation: Situation) -> list[Clause]:
    """Every way to take each clause, in the order of the line, and for each the likeliest first."""
    cut = [
        (words, sentence)
        for sentence in sentences
        for part in sentence.parts
        for words in _clauses(part, situation)
    ]
    found: list[Clause] = []
    supposing = any(words[0] in ("if", "unless") for words, _ in cut[:-1])
    for number, (words, sentence) in enumerate(cut):
        opens = words in (*_INTERJECTIONS, *vocabulary().yes, *vocabulary().no)
        not_yet = words[0] in ("before", "until") and words[1:2] in (("i",), ("we",))
        if (opens and number + 1 < len(cut)) or words[0] in _ASIDES or (not_yet and not number):
            continue
        unsure = sentence.text.endswith("?") and not (sentence.polite or sentence.spoken)
        parses = list(_parses(words, situation))[::-1]
        parses[1:] = [
            replace(each, outer=bool(parses[0].found or "we" in each.after[:1]))
            for each in parses[1:]
        ]
        if parses and not parses[0].found and not _NOTS.isdisjoint(parses[0].words):
            parses = [replace(each, negated=True) for each in parses]
        if parses and parses[0].negated:
            parses = [each for each in parses if each.negated or each.idiom[:1] == ["not"]]
        for each in parses + _buried(parses[0]) if parses else []:
            hedged = each.hedged or unsure or supposing
            found.append(replace(each, position=number, hedged=hedged, spoken=sentence.spoken))
    return found


def _buried(clause: Clause) -> list[Clause]:
    """The clauses that start at later verbs, where the clause's own verb says little."""
    book, words = vocabulary(), clause.words
    light = not clause.found or book.is_a(clause.verb, "LIGHT")
    if not light or clause.tells_of_another or not NEGATIONS.isdisjoint(words):
        return []
    return [
        replace(clause, words=words[at:], verb=found.phrase[0], found=found, buried=True)
        for at in range(1, min(len(words), _DEEPEST))
        if words[at - 1] not in DETERMINERS and words[at] not in clause.names
        if (found := book.find(words[at:]))
    ]


def with_typos_fixed(said: Sequence[Sentence], situation: Situation) -> list[Sentence]:
    """The sentences, with the obvious typos of names put right."""
    book = vocabulary()
    names = situation.nouns | book.classes["SPENDABLE"]

    def mend(word: str) -> str:
        known = book.has(word) or not situation.known.isdisjoint(book.forms(word))
        return word if known else spelling.name_for(word, names)

    def joined(words: tuple[str, ...]) -> tuple[str, ...]:
        """Joins or splits words to fit a name: "chain fighter" and "pawprints"."""
        words = tuple(part for word in words for part in _parted(word, situation))
        for at, (one, other) in enumerate(pairwise(words)):
            if one + other in names:
                return (*words[:at], one + other, *words[at + 2 :])
        return words

    return [
        replace(each, parts=tuple(tuple(map(mend, joined(part))) for part in each.parts))
        for each in said
    ]


def _parted(word: str, situation: Situation) -> tuple[str, ...]:
    pairs = (
        pair for candidate in situation.candidates for pair in pairwise(candidate.wording.nouns)
    )
    return next((pair for pair in pairs if "".join(pair) == word), (word,))


def _clauses(words: tuple[str, ...], situation: Situation) -> Iterator[tuple[str, ...]]:
    """Splits the words at each joint or new subject that a verb follows."""
    start, subjects = 0, ("i", "we", *tokens(situation.you)[:1])
    for at, word in enumerate(words):
        if at == start or (word not in vocabulary().joints and word not in subjects):
            continue
        before = list(_parses(words[start:at], situation))
        if not before or (word not in _ASIDES and not _has_a_verb(words[at:], situation)):
            continue
        verbs = [each for each in _parses(words[start:], situation) if each.found]
        if any(len(words) - len(e.words) < at < len(words) - len(e.after) for e in verbs):
            continue  # it is part of a phrase, as in "cut and run"
        last = before[-1]
        if word in ("to", "by", *subjects) and last.found and not last.content:
            continue
        if word == "to" and "wait" in last.senses and "for" in last.words:
            continue  # "wait for it to strike"
        if {"talk", "order"} & set(last.senses) and word not in ("and", "then", "before"):
            continue  # the rest is what is said
        yield words[start:at]
        if not last.verb and last.words[0] in DETERMINERS and word in ("and", "to"):
            return  # what follows is done by somebody else too
        start = at
    yield words[start:]


def _has_a_verb(words: tuple[str, ...], situation: Situation) -> bool:
    parses = _parses(words, situation)
    return any(each.found or situation.leads & set(each.forms) for each in parses)


def _parses(words: tuple[str, ...], situation: Situation) -> Iterator[Clause]:
    """Each way to take the words. A word such as "try" may be the verb or only lead up to it."""
    book, you = vocabulary(), tokens(situation.you)
    clause, any_verb = Clause(words, names=situation.nouns), False
    while rest := clause.words:
        subject = len(rest) > 1 and (
            rest[0] in (*you, *situation.allies) or _is_a_name(rest, situation)
        )
        phrases = [f for shows in (False, True) if not subject and (f := book.find(rest, shows))]
        yield from (replace(clause, verb=found.phrase[0], found=found) for found in phrases)
        hedge, no = book.lead(rest, book.hedges), book.lead(rest, book.negations)
        no = no or (rest[0] == "no" and "".join(rest[1:2]).endswith("ing"))
        small = _is_adverb(rest[0]) or subject or rest[0] in book.joints
        skip = max(hedge, no, book.lead(rest, book.lead_ins), small)
        longest = max((found.length for found in phrases), default=0)
        if not skip or longest > skip + (rest[0] != "no"):  # "no thanks" is no thanking
            if not book.find(rest, False):
                yield from _unknown(clause, situation, any_verb or bool(phrases))
            return
        any_verb |= bool(phrases)
        clause = replace(
            clause,
            words=rest[skip:],
            hedged=clause.hedged or (hedge == skip and situation.allies.isdisjoint(clause.lead_in)),
            negated=clause.negated or no == skip,
            lead_in=(*clause.lead_in, *rest[:skip]),
        )


def _is_a_name(words: Sequence[str], situation: Situation) -> bool:
    """Whether the first word is the player's own name for the hero, as in "Brann looks round"."""
    book = vocabulary()
    strange = not (book.has(words[0]) or words[0] in situation.known or words[0] in DETERMINERS)
    return strange and (
        words[1] == "will" or (words[1].endswith("s") and bool(book.find(words[1:])))
    )


def _unknown(clause: Clause, situation: Situation, any_verb: bool) -> Iterator[Clause]:
    """Takes an unknown first word as a deed's own verb, a typo, or part of a name."""
    word, book = clause.words[0], vocabulary()
    if not situation.leads.isdisjoint(book.forms(word)):
        yield replace(clause, verb=word)
        return
    meant, sure = (
        ("", False)
        if word in situation.known or book.has(word)
        else spelling.verb_for(word, situation.leads)
    )
    if meant:
        words = (meant, *clause.words[1:])
        found = book.find(words, False) or book.find(words, True)
        yield replace(
            clause, words=words, verb=meant, found=found, hedged=clause.hedged or not sure
        )
    elif word in DIRECTIONS and not any_verb and DIRECTIONS.issuperset(clause.words):
        yield replace(clause, words=("go", *clause.words), verb="go", found=book.find(["go"]))
    elif not any_verb:
        small = word in DETERMINERS or word in _PREPOSITIONS or word.isdecimal()
        names = (
            small
            or not situation.nouns.isdisjoint(
                [*book.forms(word), *book.meant_by([word] if len(clause.words) < 3 else [])]
            )
            or book.is_a(word, "FOE")
        )
        yield clause if names else replace(clause, verb=word)
