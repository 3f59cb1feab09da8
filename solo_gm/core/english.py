"""English word forms: a or an, plurals, the past tense, and stemming."""

import re
from functools import lru_cache

_LONGEST_WORD = 40

_IRREGULAR_PLURALS = {
    **{"man": "men", "woman": "women", "child": "children", "ox": "oxen", "die": "dice"},
    **{"foot": "feet", "tooth": "teeth", "goose": "geese", "mouse": "mice", "louse": "lice"},
    **{"knife": "knives", "wife": "wives", "life": "lives", "leaf": "leaves", "loaf": "loaves"},
    **{"elf": "elves", "dwarf": "dwarves", "wolf": "wolves", "werewolf": "werewolves"},
    **{"thief": "thieves", "half": "halves", "calf": "calves", "shelf": "shelves"},
    **{"hoof": "hooves", "hero": "heroes", "echo": "echoes", "potato": "potatoes"},
    **{"sheep": "sheep", "deer": "deer", "fish": "fish"},
}
# These end in "man" by accident.
_NOT_MEN = re.compile(r"(?:human|shaman|talisman|ottoman|ca[iy]man|\b(?:ro|ger|nor|bir|dol)man)$")
# "lives" and "leaves" are far more often verbs, and "dice" is not a form of dying.
_IRREGULAR_SINGULARS = {
    many: one for one, many in _IRREGULAR_PLURALS.items() if one not in ("life", "leaf", "die")
}

# An ending, and what takes its place in the word that it was made from.
_INFLECTIONS = (
    *(("ies", "y"), ("ied", "y"), ("s", ""), ("es", "")),
    *(("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
)
_DERIVATIONS = (
    *(("ily", "y"), ("ier", "y"), ("iest", "y"), ("iness", "y")),
    *(("ly", ""), ("er", ""), ("est", ""), ("ness", ""), ("y", ""), ("e", "")),
)
_SHORT_VERBS = ("go", "do")

_FIRST_WORD = re.compile(r"\d[\d,]*|[^\W\d_]+")
_INITIALS = re.compile(r"[A-Za-z]|[A-Z][^AEIOUYa-z][^Ya-z]?|[^AEIOUYa-z]+")
_LETTERS_SAID_WITH_A_VOWEL = "aefhilmnorsx"
_SILENT_H = re.compile(r"hour|hono|hones|heir")
# A vowel that is said as "y" or "w": ewe, European, one, unicorn, usual, but not uninvited.
_SAID_AS_A_CONSONANT = re.compile(
    r"eu|ewe|once|ones?$|ouija|unanim|uni(?![mn]|de|ll|ron)|u[bcfgklmrstv][aeiou]"
)
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_AFTER_THE_NOUN = re.compile(r" (?:of|in|on|at|with|from|who|that) ")
_HISSING_ENDS = ("s", "x", "z", "ch", "sh")


def article(phrase: str) -> str:
    """Choose "a" or "an", by the sound that the phrase starts with."""
    found = _FIRST_WORD.search(phrase)
    return "an" if found and _starts_with_vowel_sound(found[0]) else "a"


def with_article(phrase: str) -> str:
    return f"{article(phrase)} {phrase}"


def _starts_with_vowel_sound(word: str) -> bool:
    if word[0].isdecimal():
        digits = word.replace(",", "")
        return digits[0] == "8" or (digits[:2] in ("11", "18") and len(digits) % 3 == 2)
    lower = word.lower()
    if _INITIALS.fullmatch(word):
        return lower[0] in _LETTERS_SAID_WITH_A_VOWEL
    if _SILENT_H.match(lower):
        return True
    return lower[0] in "aeiouàâäæéèêîôö" and not _SAID_AS_A_CONSONANT.match(lower)


@lru_cache(maxsize=1024)
def plural(noun: str) -> str:
    """The plural of a noun or a phrase: "foxes", "grey wolves", "bags of salt"."""
    head, of, rest = noun.partition(" of ")
    last = re.split(r"[ -]", head)[-1]
    if many := _IRREGULAR_PLURALS.get(last.lower()):
        head = head.removesuffix(last) + last[0] + many[1:]
    elif last.endswith("man") and not _NOT_MEN.search(last.lower()):
        head = f"{head[:-2]}en"
    elif _CONSONANT_Y.search(head):
        head = f"{head[:-1]}ies"
    else:
        head += "es" if head.endswith(_HISSING_ENDS) else "s"
    return head + of + rest


def singular(noun: str) -> str:
    """The singular of one word, or the word itself if it does not look like a plural."""
    if noun.endswith(("ss", "us")):
        return noun
    fitting = [form for form in base_forms(noun) if plural(form) == noun]
    # Both "torche" and "torch" would give "torches".
    hissing = [form for form in fitting if form.endswith(("ss", "x", "ch", "sh"))]
    return (hissing or fitting or [noun])[0]


def is_plural_name(name: str) -> bool:
    """Whether a name takes a plural verb: "the bailiffs" does, "Mother Lights" does not."""
    article, _, rest = name.lower().partition(" ")
    noun = re.split(r"[ -]", _AFTER_THE_NOUN.split(rest)[0])[-1]
    return article in ("the", "your", "some") and singular(noun) != noun


def past_tense(phrase: str) -> str:
    """The phrase with its first word, a regular verb, in the past tense."""
    verb, space, rest = phrase.partition(" ")
    start = f"{verb[:-1]}i" if _CONSONANT_Y.search(verb) else verb.removesuffix("e")
    return f"{start}ed{space}{rest}"


@lru_cache(maxsize=4096)
def base_forms(word: str) -> tuple[str, ...]:
    """A lower-case word, and then every word that it may be an inflection of.

    There is no dictionary, so "moved" gives both "move" and "mov". Look each up among the words
    that matter.
    """
    irregular = [_IRREGULAR_SINGULARS[word]] if word in _IRREGULAR_SINGULARS else []
    return (word, *irregular, *_without_endings(word, _INFLECTIONS))


def stem(word: str) -> str:
    """One key for a lower-case word and its relatives: "move", "moving" and "movers" give "mov"."""
    word = _IRREGULAR_SINGULARS.get(word, word[:_LONGEST_WORD])
    while shorter := _without_endings(word, _INFLECTIONS + _DERIVATIONS):
        word = min(shorter, key=len)
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def _without_endings(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    forms = [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]
    forms += [form[:-1] for form in forms if form[-1:] == form[-2:-1]]  # stabbed, stabb, stab
    return [form for form in forms if len(form) > 2 or form in _SHORT_VERBS]
