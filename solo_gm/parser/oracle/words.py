"""The oracle's words: one term for all the forms and synonyms of each, and the scales."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from solo_gm.core.english import singular
from solo_gm.core.words import tokens
from solo_gm.datafiles.loading import Strict, built_in, parse, validate

_VOWEL = re.compile("[aeiouy]")
_SHORT = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")  # one syllable, which a final e would change


class _Scales(Strict):
    plain: list[str]
    hidden: list[str]


class OracleWords(Strict):
    same: list[str]
    filler: str
    determiners: str
    links: dict[str, str]
    negations: str
    local: str
    hedges: str
    joints: str
    light: str
    titles: str
    senses: str
    prying: str
    outcomes: str
    rules: str
    character: str
    fixtures: str
    not_carried: str
    scales: _Scales
    related: list[str]
    odds: dict[int, str]


@dataclass(frozen=True)
class Scale:
    values: frozenset[str]
    either_or: bool  # not one means the other
    plain: bool  # anybody on the spot could tell


@cache
def written() -> OracleWords:
    name = "oracle.toml"
    return validate(OracleWords, parse(built_in("solo_gm.oracles.words", name)[name], name), name)


@cache
def words_in(text: str) -> frozenset[str]:
    return frozenset(text.split())


@lru_cache(maxsize=2048)
def terms_in(text: str) -> frozenset[str]:
    return frozenset(map(term, tokens(text)))


@cache
def _synonyms() -> dict[str, str]:
    words = written()
    scales = [*words.scales.plain, *words.scales.hidden]
    groups = [each.split() for line in (*words.same, *scales) for each in re.split("[|/]", line)]
    return {word: group[0] for group in reversed(groups) for word in group}


@lru_cache(maxsize=8192)
def term(word: str) -> str:
    """One key for a lower-case word, its inflections and its synonyms."""
    synonyms = _synonyms()
    root = singular(word) if word not in synonyms and len(word) > 3 else word
    if root in synonyms:
        return synonyms[root]
    if root.endswith("ied"):
        root = f"{root[:-3]}y"
    elif (bare := re.sub("(?<!e)ed$|ing$", "", root)) != root and _VOWEL.search(bare[:-1]):
        doubled = bare[-1] == bare[-2] and bare[-1] not in "lsfz"
        root = bare[:-1] if doubled else f"{bare}e" if _SHORT.fullmatch(bare) else bare
    if root in synonyms or f"{root}e" in synonyms:
        return synonyms.get(root) or synonyms[f"{root}e"]
    return root[:-1] if root[3:].endswith("e") and not _SHORT.fullmatch(root[:-1]) else root


@cache
def _scales() -> dict[str, Scale]:
    scales = written().scales
    found: dict[str, Scale] = {}
    for line in (*scales.plain, *scales.hidden):
        values = frozenset(each.split()[0] for each in re.split("[|/]", line))
        found |= dict.fromkeys(values, Scale(values, "/" in line, line in scales.plain))
    return found


def scale_of(key: str) -> Scale | None:
    return _scales().get(key)


def rivals(key: str) -> frozenset[str]:
    """The terms that this one rules out."""
    scale = scale_of(key)
    return scale.values - {key} if scale else frozenset()


def akin(key: str, synonyms: Iterable[str] = ()) -> frozenset[str]:
    """The terms with which a text may bear on this one."""
    related = [terms for terms in map(terms_in, written().related) if key in terms]
    return rivals(key).union([key], map(term, synonyms), *related)
