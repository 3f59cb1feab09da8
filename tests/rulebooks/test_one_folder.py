"""No code outside a rulebook's folder names the rulebook, its events or its resources."""

import ast
import re

import pytest

from solo_gm.core.events import EVENT_TYPES
from solo_gm.rulebooks.registry import ABOUT, RULEBOOKS
from support.games import ROOT, SYSTEMS

PRODUCT = ROOT / "solo_gm"
# A migration describes what an old release stored, under whichever rulebook.
EXEMPT = [*(PRODUCT / "rulebooks" / system for system in SYSTEMS), PRODUCT / "campaign/migrations"]
# These have other meanings elsewhere: any hero, the map command, Lonelog's key, and the verb.
ALSO_ENGLISH = {"hero", "map", "tools", "uses"}
OUTSIDE = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for pattern in ("*.py", "*.html", "*.css")
    for path in PRODUCT.rglob(pattern)
    if not any(map(path.is_relative_to, EXEMPT))
}


def strings_in(source):
    return {node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)}


STRINGS = {name: strings_in(source) for name, source in OUTSIDE.items() if name.endswith(".py")}
LOWER = {name: text.lower() for name, text in OUTSIDE.items()}


def files_with_the_word(word):
    pattern = re.compile(rf"(?i)(?<![a-z]){re.escape(word)}(?![a-z])")
    return [
        name
        for name, text in OUTSIDE.items()
        if word.lower() in LOWER[name] and pattern.search(text)
    ]


def files_with_the_string(word):
    return [name for name, strings in STRINGS.items() if word in strings]


def found(words, files_with):
    return {word: files for word in words if (files := files_with(word))}


def own_event_types(system):
    package = f"solo_gm.rulebooks.{RULEBOOKS[system].system}."  # which loads its events
    return [
        kind
        for kind, classes in EVENT_TYPES.items()
        if any(each.__module__.startswith(package) for each in classes)
    ]


def test_the_searches_find_what_is_there():
    assert "solo_gm/export/book.py" in files_with_the_string("fight_began")
    assert "solo_gm/export/book.html" in files_with_the_word("chapter")


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_else_names_a_rulebook(system):
    about = ABOUT[system]
    names = [system, about.title, about.first_adventure, RULEBOOKS[system].town]
    assert found(names, files_with_the_word) == {}


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_else_names_its_events(system):
    types = own_event_types(system)
    assert len(types) > 20
    assert found(types, files_with_the_string) == {}
    # One word, such as "traded", may be only English.
    assert found([each for each in types if "_" in each], files_with_the_word) == {}


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_else_names_its_resources(system):
    lexicon = RULEBOOKS[system].lexicon
    names = {*lexicon.stakes, *lexicon.counts, *lexicon.slots} - ALSO_ENGLISH
    assert found(names, files_with_the_string) == {}
