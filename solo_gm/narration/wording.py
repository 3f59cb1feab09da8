"""The wording of events: passages, each with the facts under which it fits."""

import operator
import re
from collections.abc import Mapping
from functools import cache
from typing import Literal

from pydantic import RootModel

from solo_gm.core.events import Facts
from solo_gm.datafiles.loading import Strict, parse, validate
from solo_gm.rulebooks.data import common_files, rulebook_files

Wanted = bool | int | str | list[str]

_COMPARISON = re.compile(r"(>=|<=|>|<)\s*(-?\d{1,9})")
_OPERATORS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


class Passage(Strict):
    """One way to word an event, and the facts under which it applies."""

    when: dict[str, Wanted] = {}
    story: list[str] | None = None  # one is drawn; an empty list means say nothing
    most: int | None = None  # story lines about such events in one turn
    needed: bool = False  # the story is all there is to tell, so a line may come again
    fallback: bool = False  # its story is told only if no other passage has one that fits
    silent: bool = False  # no story or sums, whatever else fits
    sums: str | None = None
    why: str | None = None
    lesson: str | None = None  # shown once in a campaign
    # These hold for any event that the passage fits, whichever passage words it.
    urgent: bool = False  # its lessons are shown even in a turn that has another tip
    new_paragraph: bool = False
    foremost: bool = False  # tried before other events, for a turn that has no story
    moment: int | None = None  # how much the event matters, among others of which few are told
    opens_round: bool = False  # the count of moments told starts again
    fortune: Literal["good", "bad"] | None = None  # of such a moment, for the heroes
    plural: list[str] = []  # the facts that take a plural verb

    def fits(self, facts: Facts) -> bool:
        # This runs hundreds of times a turn, and most passages fail on one plain word.
        for name, wanted in self.when.items():
            fact = facts.get(name)
            words = isinstance(fact, str) and isinstance(wanted, str)
            if not (fact == wanted if words else _matches(fact, wanted)):
                return False
        return True


Wording = Mapping[str, list[Passage]]


class WordingFile(RootModel[dict[str, list[Passage]]]):
    pass


def _matches(fact: object, wanted: Wanted) -> bool:
    if isinstance(wanted, bool):
        return bool(fact) is wanted
    if isinstance(wanted, list):
        return any(_matches(fact, each) for each in wanted)
    if isinstance(fact, list):
        return wanted in fact
    if isinstance(fact, int) and (comparison := _COMPARISON.fullmatch(str(wanted))):
        return bool(_OPERATORS[comparison[1]](fact, int(comparison[2])))
    return fact == wanted


@cache
def built_in_wording(system: str | None = None) -> Wording:
    """The common wording, and the rulebook's if one is named."""
    own = rulebook_files(system, "wording") if system else {}
    wording: dict[str, list[Passage]] = {}
    for file, text in [*common_files("wording").items(), *own.items()]:
        for name, passages in validate(WordingFile, parse(text, file), file).root.items():
            wording.setdefault(name, []).extend(passages)
    return wording
