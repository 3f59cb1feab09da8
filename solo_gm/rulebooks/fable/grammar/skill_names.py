"""Reading the Special Skills that a player names, and what each name says that it suits."""

import re

from solo_gm.core.actions import Share
from solo_gm.core.english import base_forms
from solo_gm.core.errors import Refusal
from solo_gm.core.text import counted, excerpt
from solo_gm.core.words import words_of
from solo_gm.rulebooks.fable.combat.bestiary import BESTIARY
from solo_gm.rulebooks.fable.heroes.hero import LUCK, MAGIC
from solo_gm.rulebooks.fable.heroes.skills import SUITS, dealt
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.terms import MAX_NAME

# Each kind of Test, and the other words that plainly mean it.
_TESTS = {
    "bluff": "lie lying deceit deception disguise forgery acting",
    "charm": "persuade persuasion seduce seduction flattery haggle diplomacy",
    "climb": "acrobatics athletics jump",
    "disengage": "dodge escape flee run",
    "force": "strength brawn lift smash",
    "intimidate": "intimidation bully threaten menace",
    "lore": "history law scholarship knowledge arithmetic",
    "navigate": "navigation track wayfinding orienteering",
    "notice": "perception search listen observation",
    "sneak": "stealth hide skulk pickpocket creep",
    "stonecunning": "stonework masonry mining caving",
    "swim": "dive sail",
    "tinker": "lock lockpick trap repair mechanics",
}
_ARMS = {
    "sword": "swordplay swordsmanship fencing",
    "axe": "hatchet",
    "spear": "pike",
    "bow": "archery longbow",
    "dagger": "knife",
}
_MEANINGS = {
    MAGIC: "spell spellcasting sorcery wizardry witchcraft conjure",
    **_TESTS,
    **_ARMS,
    **{kind: kind.rpartition("-")[2] for kind in BESTIARY},
}
_WORDS = {word: suits for suits, words in _MEANINGS.items() for word in (suits, *words.split())}
_ENTRY = re.compile(r"(?:(?P<before>\d{1,3}) )?(?P<name>.*?)(?:[ :=(]*(?P<after>\d{1,3})\)?)?")


def suited_to(name: str) -> str:
    """What a skill of this name suits; empty unless the name plainly says one thing."""
    found = {_WORDS[form] for word in words_of(name) for form in base_forms(word) if form in _WORDS}
    return found.pop() if len(found) == 1 else ""


def read(typed: str, points: int) -> tuple[Share, ...]:
    """A list such as "lockpicking 3, fast talk, magic". Points not given are dealt round."""
    entries = _entries(typed.casefold())
    spare = points - sum(filter(None, entries.values()))
    open_names = [name for name, given in entries.items() if given is None]
    if (
        not entries
        or 0 in entries.values()
        or spare < len(open_names)
        or (spare and not open_names)
    ):
        raise Refusal(say("heroes.share_points", points=counted(points, "point")))
    entries |= dealt(open_names, spare)
    return tuple(Share(name, n or 0, suited_to(name)) for name, n in entries.items())


def _entries(typed: str) -> dict[str, int | None]:
    parts = [part.strip() for part in re.split(r"[,;]| and ", typed)]
    if len(parts) == 1:
        plain = all(word in SUITS for word in typed.split())
        parts = typed.split() if plain else re.split(r"(?<=\w \d) ", typed)
    entries: dict[str, int | None] = {}
    for entry in filter(None, map(_ENTRY.fullmatch, filter(None, parts))):
        name, given = entry["name"].removeprefix("and "), entry["before"] or entry["after"]
        words = words_of(name)
        if not words or len(name) > MAX_NAME or LUCK in words or any(map(str.isdigit, words)):
            raise Refusal(say("heroes.bad_skill_name", skill=excerpt(name), most=MAX_NAME))
        if name in entries:
            raise Refusal(say("heroes.skill_twice", skill=excerpt(name)))
        entries[name] = int(given) if given else None
    return entries
