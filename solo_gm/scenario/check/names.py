"""Checks that every name in an adventure refers to something."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from pydantic import BaseModel

from solo_gm.core.fuzzy import did_you_mean, nearest_name
from solo_gm.core.text import excerpt
from solo_gm.datafiles.problems import Problem, inside, outwards
from solo_gm.narration.wording import built_in_wording
from solo_gm.rulebooks.terms import Lexicon
from solo_gm.scenario import conditions
from solo_gm.scenario.check.reach import Key
from solo_gm.scenario.check.walk import conditions_of
from solo_gm.scenario.conditions import ConditionKind
from solo_gm.scenario.model import (
    BACK,
    RUMOUR,
    Deed,
    Ending,
    Exit,
    Fight,
    Foes,
    Handicap,
    Item,
    Outcome,
    Prize,
    Scenario,
    Scene,
)

Use = tuple[str, str, Iterable[str | None]]  # a key, what kind of thing it names, and the names

_SLOT = re.compile(r"\{([^{}]*)\}")
_PROSE = ("text", "again", "look", "greeting", "tip", "refusal", "spared", "mended")
_OWN = ("scene", "fight", "item", "ending", "foe")  # what an adventure has tables of
_ASKED_ABOUT = {ConditionKind.HAS: "item", ConditionKind.SEEN: "scene"}


class NameChecker:
    """The names that an adventure uses and defines, with a guess at what each unknown one meant."""

    def __init__(
        self, scenario: Scenario, lexicon: Lexicon, parts: list[tuple[str, BaseModel]]
    ) -> None:
        self.meant: dict[Key, str] = {}  # the likeliest name for each that is unknown
        self.doubtful: set[str] = set()  # places that hold a name with no such guess
        outcomes = [part for _, part in parts if isinstance(part, Outcome)]
        flags = {flag for outcome in outcomes for flag in outcome.set + outcome.draw}
        self.known: dict[str, Collection[str]] = {
            "scene": scenario.scenes,
            "fight": scenario.fights,
            "item": scenario.items,
            "ending": scenario.endings,
            "foe": {*scenario.foes, *lexicon.foes},
            "flag": flags | ({RUMOUR} if scenario.rumour else set()),
            "count": [*conditions.COUNTS, *lexicon.stakes, *lexicon.counts],
            "wandering foe": lexicon.bands,
            "test or attack": lexicon.helped,
            "event": built_in_wording(scenario.system) if scenario.wording else (),
            **{"stake": lexicon.stakes, "test": lexicon.tags, "way": lexicon.ways},
            **{"subject": lexicon.subjects, "spell": lexicon.spells, "slot": lexicon.slots},
            **{"grade": lexicon.grades, "downside": lexicon.downsides, "ware": lexicon.wares},
            **{"aim": lexicon.aims, "ground": lexicon.grounds},
        }
        self.uses = [
            (inside(place, key), what, name)
            for place, part in [("", scenario), *parts]
            for key, what, names in [*_references(part, lexicon), *_mentions(part)]
            for name in names
            if name
        ]

    def problems(self) -> Iterator[Problem]:
        used: dict[str, set[str]] = defaultdict(set)
        for _, what, name in self.uses:
            used[what].add(name)
        for place, what, name in self.uses:
            known = self.known[what]
            if name in known:
                continue
            # What nothing else names is the likeliest to have been meant.
            unused = [each for each in known if each not in used[what]] if what in _OWN else []
            meant = nearest_name(name, unused, 75) or nearest_name(name, known)
            if meant:
                self.meant[f"{what}s", name] = meant
            else:
                self.doubtful.update(outwards(place))
            missing = "nothing sets the flag" if what == "flag" else f"there is no {what}"
            yield Problem(
                place, f"{missing} {excerpt(name, 60)}. {self._fix_for(what, name, meant)}"
            )

    def _fix_for(self, what: str, name: str, meant: str | None) -> str:
        known = self.known[what]
        if what == "flag" and (name in self.known["item"] or name in self.known["scene"]):
            return f'Did you mean "{"has" if name in self.known["item"] else "seen"} {name}"?'
        if what == "fight" and name in self.known["foe"]:
            return f'That is a foe. Add [fights.{name}], with foes = [{{ kind = "{name}" }}].'
        if what == "scene" and name in self.known["ending"]:
            return f'That is an ending. Give a deed end = "{name}".'
        if what == "stake" and name in self.known["item"]:
            return f'That is an item. Write take = "{name}" or drop = "{name}".'
        if what == "wandering foe" and name in self.known["foe"]:
            return "A band cannot have it. List the fight's foes, in place of a grade."
        if meant:
            return f'Did you mean "{meant}"?'
        if what == "flag":
            return f'Give some outcome set = "{name}".'
        if what in _OWN:
            others = f" Or {did_you_mean(name, known).replace('Use', 'use', 1)}" if known else ""
            return f"Add [{what}s.{name}].{others}"
        return did_you_mean(name, known) if known else "This rulebook has none. Remove it."


def _mentions(part: BaseModel) -> Iterator[Use]:
    """The names that a part uses in its conditions and in the slots of its prose."""
    for key, text in conditions_of(part):
        condition = conditions.parse(text)
        yield key, _ASKED_ABOUT.get(condition.kind, condition.kind.value), [condition.name]
    fields = vars(part)
    prose = [(key, fields[key]) for key in _PROSE if key in fields]
    for key, text in prose + [(f"by.{way}", text) for way, text in fields.get("by", {}).items()]:
        yield key, "slot", _SLOT.findall(text)


def _references(part: BaseModel, lexicon: Lexicon) -> Iterator[Use]:
    """The names that a part uses in its other keys."""
    if isinstance(part, Outcome | Ending):
        yield from (("gain", "stake", part.gain), ("lose", "stake", part.lose))
    if isinstance(part, Outcome):
        yield from (("take", "item", part.take), ("drop", "item", part.drop))
        yield from (("clear", "flag", part.clear), ("fight", "fight", [part.fight]))
        yield from (("go", "scene", {part.go} - {BACK}), ("end", "ending", [part.end]))
    match part:
        case Scenario():
            yield from (("start", "scene", [part.start]), ("death", "ending", [part.death]))
            yield from ((f"wording.{event}", "event", [event]) for event in part.wording)
        case Deed():
            yield from (("price", "stake", part.price), ("test", "test", [part.test]))
            yield from (("by", "way", part.by), ("about", "subject", part.about))
            yield from (("spell", "spell", part.spell), ("rival", "foe", [part.rival]))
        case Exit():
            yield "to", "scene", [part.to]
        case Fight():
            yield "grade", "grade", [part.grade]
            yield from (("aim", "aim", [part.aim]), ("ground", "ground", [part.ground]))
            yield "band", "wandering foe", part.band if lexicon.bands else []
        case Prize():
            yield "gain", "stake", part.gain
        case Foes():
            yield "kind", "foe", [part.kind]
        case Handicap():
            yield "tests", "test", part.tests
        case Item():
            yield "helps", "test or attack", part.helps if lexicon.helped else []
        case Scene():
            yield from (("troubles", "downside", part.troubles), ("wares", "ware", part.wares))
            yield "prowlers", "fight", [part.prowlers]
