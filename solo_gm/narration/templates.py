"""Filling the slots of a line. docs/pieces.md describes the notation.

Slots are filled in one pass, so braces in a player's text are never read as slots.
"""

import re
from collections.abc import Callable, Collection

from solo_gm.core.english import with_article
from solo_gm.core.events import Facts
from solo_gm.core.text import bare, capitalised_for_slot, listing

SLOT = re.compile(
    r"\{(?:@(?P<passage>\w+)|(?:(?P<subject>\w+):)?(?P<forms>[^{}/:]*/[^{}/:]*)"
    r"|(?P<name>\w+)(?P<owns>'s)?(?:\|(?P<filter>\w+))?)\}"
)
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
_HEROES = ("hero", "ally", "other")

FILTERS: dict[str, Callable[[str], str]] = {
    "bare": bare,
    "abs": lambda text: text.removeprefix("-"),
    "signed": lambda text: text if text.startswith("-") or text == "0" else f"+{text}",
    "a": lambda text: with_article(bare(text)),
}


def slots(template: str) -> set[str]:
    """The names of the facts that a template needs."""
    needed = SLOT.finditer(template)
    return {slot["name"] or slot["subject"] or "hero" for slot in needed if not slot["passage"]}


def fill(
    template: str,
    facts: Facts,
    you: str,
    include: Callable[[str], str],
    plural: Collection[str] = (),
) -> str:
    """Fill the slots. `you` is the hero to put in the second person, if any."""

    def keep_if_known(part: re.Match[str]) -> str:
        return part[1] if all(facts.get(name) for name in slots(part[1])) else ""

    def value(slot: re.Match[str]) -> str:
        if slot["passage"]:
            return include(slot["passage"])
        name = slot["name"] or slot["subject"] or "hero"
        is_you = name in _HEROES and facts[name] == you
        if slot["forms"]:
            first, second = slot["forms"].split("/")
            return first if is_you or name in plural or facts[name] in (1, -1) else second
        text = _worded(facts[name], slot["filter"], is_you, owns=bool(slot["owns"]))
        return capitalised_for_slot(text, slot)

    return SLOT.sub(value, _OPTIONAL.sub(keep_if_known, template))


def _worded(fact: object, filter_name: str | None, is_you: bool, owns: bool) -> str:
    if is_you:
        return "your" if owns else "you"
    if isinstance(fact, list):
        words = [str(each) for each in fact]
        if filter_name == "and":
            return listing(words)
        return (" " if all(isinstance(each, int) for each in fact) else "; ").join(words)
    text = FILTERS.get(filter_name or "", str)(str(fact))
    return f"{text}'s" if owns else text
