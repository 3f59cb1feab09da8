"""Every manner of speech, and everything that a person can know, has story lines to tell it."""

from itertools import product

import pytest

from solo_gm.engine.people.model import Request
from solo_gm.engine.people.persona import folk
from solo_gm.engine.people.requests import TESTED
from solo_gm.engine.things.model import ThingState
from solo_gm.narration.wording import built_in_wording
from solo_gm.scenario.tags import NATURES, Approach, Manner, ObstacleKind
from support.games import SYSTEMS

pytestmark = pytest.mark.parametrize("system", SYSTEMS)

REPLIES = {"tells": 8, "greeting": 4, "remark": 5, "thanks": 3, "insult": 3}
REPLIES |= {"again": 2, "refuses": 2, "mute": 8}
OTHERS = {
    "danger": [*(each for each in ObstacleKind if each is not ObstacleKind.CHOICE), "fight"],
    "person_story": ["friend", "grudge", "foe"],
    "way": ["", "a hint"],
}
BY_APPROACH = ("knack", "thing_use")
DETAILS = {"knack": Approach, "thing_use": Approach, "thing_changed": ThingState}


def lines(system, event, **facts):
    """The rulebook's own lines that fit, and that are never rested."""
    passages = [each for each in built_in_wording(system)[event] if each.fits(facts)]
    return [line for each in passages if each.needed and not each.fallback for line in each.story]


def test_every_manner_has_lines_for_every_reply(system):
    for manner in Manner:
        for reply, fewest in REPLIES.items():
            found = lines(system, "answered", manner=manner, reply=reply)
            assert len(found) >= fewest, (manner, reply)
        for about, fewest in (("the eels", 6), ("", 4)):
            found = lines(system, "answered", manner=manner, reply="unknown", about=about)
            assert len(found) >= fewest, (manner, about)


def test_every_kind_of_fact_has_lines_whatever_its_particulars(system):
    kinds = {each.when["kind"] for each in built_in_wording()["fact_told"] if each.story}
    assert {*OTHERS, *DETAILS} < kinds
    for kind in kinds:
        details = DETAILS.get(kind, ["something"])
        cases = product(details, OTHERS.get(kind, ["somebody"]), (-1, 0, 1))
        found = {
            (detail, other, number): lines(
                system, "fact_told", kind=kind, detail=detail, other=other, number=number
            )
            for detail, other, number in cases
        }
        assert [case for case, each in found.items() if len(each) < 2] == [], kind
        assert len({line for each in found.values() for line in each}) >= 5, kind


def test_an_approach_is_advised_in_words_and_not_by_its_name(system):
    for kind, approach in product(BY_APPROACH, Approach):
        assert "{detail}" not in "".join(lines(system, "fact_told", kind=kind, detail=approach))


def test_a_request_is_told_as_itself_and_not_as_any_other_sway(system):
    plan = {"aim": "sway", "approach": "charm", "way": "", "alive": True}
    for request, passed in product(Request, (True, False)):
        if passed or request in TESTED:
            found = lines(system, "plan_settled", **plan, request=request, passed=passed)
            general = lines(system, "plan_settled", **plan, request="", passed=passed)
            assert found, (request, passed)
            assert not set(found) & set(general), (request, passed)


def test_what_comes_of_a_dealing_has_lines(system):
    for kind in ("joined", "left", "kept", "broken", "attacked", "forfeit"):
        assert lines(system, "deal_struck", kind=kind), kind
    for theirs in (True, False):
        assert lines(system, "lie_found_out", theirs=theirs), theirs


def test_every_nature_has_wants_and_the_townsfolk_are_somebody(system):
    stock = folk(system)
    assert [each for each in NATURES if len(set(stock.wants[each])) < 8] == []
    assert len(set(stock.fears)) >= 30
    assert "innkeeper" in f"{stock.townsfolk[0].name} {stock.townsfolk[0].aka}"
    for each in stock.townsfolk:
        assert set(each.traits) & set(NATURES), each.name
        assert "{" in each.name or (each.manner and each.want and each.fear and each.intro)
