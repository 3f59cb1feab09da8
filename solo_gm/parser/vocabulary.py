"""The words that players use: phrases, each with the senses that it can have."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from pydantic import RootModel

from solo_gm.core.english import base_forms
from solo_gm.datafiles.loading import Strict, built_in, parse, validate

GAP = "_"
LONGEST_GAP, LONGEST_PHRASE = 4, 12
DETERMINERS = frozenset(
    {"a", "an", "the", "my", "his", "her", "our", "their", "your", "its", "some", "this", "that"}
)
NEGATIONS = frozenset({"no", "not", "never"})

Phrase = tuple[str, ...]
_kept_once = cache(str)


class Sense(Strict):
    words: str
    verb: str = "try"  # the command that it is taken for
    kin: str = ""  # senses near enough to count, if the rest of the line agrees
    shows: str = ""  # the command about the game that it asks for
    approach: str = ""  # of the plan that it makes, where no choice covers it
    manner: str = ""  # how it is told, where it is only colour
    needs: str = ""  # words, one of which the scene must have
    cannot: str = ""


class _Senses(RootModel[dict[str, Sense]]):
    pass


class _Synonyms(RootModel[dict[str, str]]):
    pass


class Grammar(Strict):
    lead_ins: str
    hedges: str
    negations: str
    joints: str
    yes: str
    no: str
    assent: str
    dissent: str
    again: str
    irregular: dict[str, str]
    spellings: dict[str, str]
    classes: dict[str, str]


@dataclass(frozen=True)
class FoundPhrase:
    """A phrase, as it was found at the start of some words."""

    phrase: Phrase
    senses: tuple[str, ...]
    length: int
    loose: tuple[str, ...]  # the words that filled its gaps and classes


def _words(text: str) -> Phrase:
    return tuple(map(_kept_once, text.split()))  # most recur, and their copies took megabytes


def phrases(text: str) -> list[Phrase]:
    return [_words(phrase) for phrase in text.split(",")]


class Vocabulary:
    def __init__(
        self, senses: Mapping[str, Sense], grammar: Grammar, synonyms: Mapping[str, str]
    ) -> None:
        self.senses, self.irregular, self.spellings = senses, grammar.irregular, grammar.spellings
        self.classes = {name: frozenset(text.split()) for name, text in grammar.classes.items()}
        self.lead_ins, self.hedges = phrases(grammar.lead_ins), phrases(grammar.hedges)
        self.negations, self.again = phrases(grammar.negations), phrases(grammar.again)
        self.yes, self.no = phrases(grammar.yes), phrases(grammar.no)
        self.assent, self.dissent = phrases(grammar.assent), phrases(grammar.dissent)
        self.joints = frozenset(joint for (joint,) in phrases(grammar.joints))
        self.verbs: dict[tuple[str, bool], dict[Phrase, list[str]]] = {}
        self._words = {word for words in self.classes.values() for word in words}
        for name, sense in senses.items():
            for phrase in phrases(sense.words):
                starting = self.verbs.setdefault((phrase[0], bool(sense.shows)), {})
                starting.setdefault(phrase, []).append(name)
                self._words.update(phrase)
        self._also_said = {word: _words(others) for word, others in synonyms.items()}
        self._meant_by: dict[str, list[str]] = {}
        for word, others in self._also_said.items():
            for other in others:
                self._meant_by.setdefault(other, []).append(word)
        self._found = lru_cache(maxsize=4096)(self._find)
        self.forms = lru_cache(maxsize=4096)(self._forms)
        self.is_a = lru_cache(maxsize=8192)(self._is_a)

    def _forms(self, word: str) -> tuple[str, ...]:
        """The word, and whatever it may be an inflection of."""
        known = [self.irregular[word]] if word in self.irregular else []
        return (word, *known, *base_forms(word)[1:])

    def has(self, word: str) -> bool:
        return any(form in self._words or form in self._meant_by for form in self.forms(word))

    def also_said(self, words: Iterable[str]) -> list[str]:
        """What a player might say for these words of an adventure's."""
        return [
            o for word in words for form in self.forms(word) for o in self._also_said.get(form, ())
        ]

    def meant_by(self, words: Iterable[str]) -> list[str]:
        """The words of an adventure's that a player might mean by these."""
        return [
            o for word in words for form in self.forms(word) for o in self._meant_by.get(form, ())
        ]

    def related(self, words: Iterable[str]) -> list[str]:
        """The words that share a subject with any of these."""
        forms = (form for word in words for form in self.forms(word))
        return [o for form in forms for field in _subjects().get(form, ()) for o in field]

    def _is_a(self, word: str, *classes: str) -> bool:
        return any(not self.classes[name].isdisjoint(self.forms(word)) for name in classes)

    def any_is_a(self, words: Iterable[str], *classes: str) -> bool:
        return any(self.is_a(word, *classes) for word in words)

    def find(self, words: Sequence[str], shows: bool = False) -> FoundPhrase | None:
        """The most exact phrase that the words start with: of a move, or of something to show."""
        return self._found(tuple(words[:LONGEST_PHRASE]), shows)

    def _find(self, words: Phrase, shows: bool) -> FoundPhrase | None:
        found = [
            FoundPhrase(phrase, tuple(senses), length + 1, loose)
            for form in (self.forms(words[0]) if words else ())
            for phrase, senses in self.verbs.get((form, shows), {}).items()
            for length, loose in self._fits(phrase[1:], words[1:])
        ]
        return max(found, key=_exactness, default=None)

    def follows(self, phrase: Phrase, words: Sequence[str]) -> bool:
        """Whether the words start with the phrase."""
        return next(self._fits(phrase, words), None) is not None

    def _fits(self, phrase: Phrase, words: Sequence[str]) -> Iterator[tuple[int, Phrase]]:
        if not phrase:
            yield 0, ()
            return
        wanted, steps = phrase[0], []
        if wanted == GAP:
            steps = [(size, phrase[1:], True) for size in range(1, LONGEST_GAP + 1)]
        elif words:
            if wanted in self.classes and self.is_a(words[0], wanted):
                steps.append((1, phrase[1:], True))
            if wanted in self.forms(words[0]):
                steps.append((1, phrase[1:], False))
            if words[0] in DETERMINERS:
                steps.append((1, phrase, False))
        for size, rest, loose in steps:
            for length, more in self._fits(rest, words[size:]) if size <= len(words) else ():
                yield size + length, (*words[:size], *more) if loose else more

    def lead(self, words: Sequence[str], among: Iterable[Phrase]) -> int:
        """How many words the longest of these phrases takes from the start."""
        first = self.forms(words[0]) if words else ()
        sizes = (
            len(phrase)
            for phrase in among
            if phrase[0] in first and tuple(words[1 : len(phrase)]) == phrase[1:]
        )
        return max(sizes, default=0)


def _exactness(found: FoundPhrase) -> tuple[int, int]:
    worth = sum(0 if word == GAP else 2 if word.isupper() else 3 for word in found.phrase)
    return worth, -found.length


@cache
def _subjects() -> dict[str, list[list[str]]]:
    text = built_in("solo_gm.oracles.words", prefix="subjects")["subjects.toml"]
    found: dict[str, list[list[str]]] = {}
    for words in map(str.split, parse(text, "subjects.toml").values()):
        for word in words:
            found.setdefault(word, []).append(words)
    return found


@cache
def vocabulary() -> Vocabulary:
    texts = built_in("solo_gm.oracles.words")
    files = {
        name: parse(texts[name], name) for name in ("verbs.toml", "synonyms.toml", "grammar.toml")
    }
    senses = validate(_Senses, files["verbs.toml"], "verbs.toml").root
    synonyms = validate(_Synonyms, files["synonyms.toml"], "synonyms.toml").root
    return Vocabulary(senses, validate(Grammar, files["grammar.toml"], "grammar.toml"), synonyms)
