"""What the oracle knows without rolling, and what it will not say."""

from collections.abc import Iterable

from solo_gm.core.words import names, words_of
from solo_gm.engine.events import OracleKnew
from solo_gm.engine.stage import Stage


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_GRAMMAR = _words(
    "is was do does did can isn aren don doesn we me us it this that still now any really"
)
_NOT = _words("not no t never")
_HERE = _words("here there near nearby around present see")
_HAVE = _words("have carry carrying got own")
_LIFE = {"alive": True, "living": True, "dead": False}
_FEELING = {"friend": "friend", "friendly": "friend", "enemy": "foe", "grudge": "grudge"}
_WEATHER = {
    **dict.fromkeys(("rain", "raining", "rainy"), "rain"),
    **dict.fromkeys(("mist", "misty", "foggy"), "mist"),
    **{"windy": "wind", "hot": "heat", "cold": "cold", "sunny": "clear"},
}
# Whatever the subject, so that being refused tells the player nothing.
_PRYING = _words(
    "secret secrets secretly hide hides hiding hidden trap traps trapped ambush lie lies lying "
    "liar truth honest trust trustworthy guilty innocent culprit traitor betray villain thief "
    "steal stole stolen murder murderer killer weakness treasure twist plot plotting"
)


def consult(stage: Stage, question: str, open_ended: bool = False) -> OracleKnew | None:
    """None if the game has no view, and the dice may decide."""
    words = [word for word in words_of(question) if word not in _GRAMMAR]
    if not stage.adventure.scene:
        return None
    plain = [word for word in words if word not in _NOT]
    if open_ended:
        # "Where is she?" is answered by "Is she here?". Nothing else that is open has been settled.
        plain = [*plain[1:], "here"] if plain[:1] == ["where"] else []
    if not _PRYING & set(words) and (found := _plain_fact(stage, plain)):
        yes, basis, subject = found
        # "Isn't she here?" has no safe yes or no, so the fact is only stated.
        answer = "" if yes is None or open_ended or _NOT & set(words) else "yes" if yes else "no"
        return OracleKnew(question, answer, basis, subject)
    if _PRYING & set(words) or any(_mentions(words, name) for name in _unseen(stage)):
        return OracleKnew(question, "", "veiled", "")
    return None


def _plain_fact(stage: Stage, words: list[str]) -> tuple[bool | None, str, str] | None:
    world, weather = stage.game.world, stage.scenario.weather
    asked = set(words)
    subject = [w for w in words if w not in {*_HERE, *_HAVE, *_LIFE, *_FEELING, "with"}]
    if weather and len(subject) == 1 and subject[0] in _WEATHER and not stage.adventure.ending:
        return _WEATHER[subject[0]] == weather, "weather", weather
    if not subject:
        return None
    if gone := _named(subject, world.gone):
        return False if asked & _HERE else None, "gone", gone
    here, people = _named(subject, _present(stage)), _named(subject, _people(stage))
    carried = [*stage.rules.belongings(stage.game.party), *_items(stage)]
    held = _named(subject, [each for each in carried if not each.startswith("0 ")])
    if asked & _HAVE and not people:
        return bool(held), "carried" if held else "lacking", held
    if people and (life := [_LIFE[word] for word in words if word in _LIFE]):
        return (life[0], "alive", people) if here or world.about(people) else None
    if (thread := world.about(people)) and people and (feeling := asked & _FEELING.keys()):
        friendly = _FEELING[feeling.pop()] == "friend"
        known = thread.kind in _FEELING.values()
        return (friendly == (thread.kind == "friend"), thread.kind, people) if known else None
    if asked & _HERE and (here or held or people):
        return bool(here or held), "here" if here or held else "absent", here or held or people
    return None


def _named(words: list[str], candidates: Iterable[str]) -> str:
    return next((name for name in candidates if name and names(words, name)), "")


def _mentions(words: list[str], name: str) -> bool:
    return bool(known := set(words_of(name))) and known <= set(words)


def _items(stage: Stage) -> list[str]:
    return [stage.scenario.items[key].name for key in stage.adventure.items] + stage.game.keepsakes


def _present(stage: Stage) -> list[str]:
    sheets = stage.rules.sheets(stage.game.party)
    fighters = [sheet.title for sheet in sheets if sheet.aside != "dead"]
    if stage.adventure.ending:
        return fighters
    scene = stage.scene
    return fighters + [each.name for _, each in stage.present([*scene.people, *scene.things])]


def _people(stage: Stage) -> list[str]:
    scenes = [stage.scenario.scenes[key] for key in stage.adventure.seen]
    met = [person.name for scene in scenes for person in scene.people]
    known = [t.who.name for t in stage.game.world.threads if "place" not in t.kind]
    return [*stage.rules.names(stage.game.party), *met, *known]


def _unseen(stage: Stage) -> list[str]:
    scenario, adventure = stage.scenario, stage.adventure
    if adventure.ending:
        return []
    scenes = [scene for key, scene in scenario.scenes.items() if key not in adventure.seen]
    items = [item.name for key, item in scenario.items.items() if key not in adventure.items]
    people = [person.name for scene in scenes for person in scene.people]
    here = _present(stage)
    cast = [part for name in scenario.cast if name not in here for part in name.split()[:2]]
    return [*(scene.name for scene in scenes), *items, *people, *filter(str.istitle, cast)]
