"""Reading what is done to a thing: taking, dropping, wearing, burning, tying or getting it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt
from solo_gm.core.words import meaningful, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine.entities import can_forage
from solo_gm.engine.improvise import proposing
from solo_gm.engine.improvise.model import Aim
from solo_gm.engine.things import records
from solo_gm.engine.things.handling import Handling
from solo_gm.parser import phrase_lists
from solo_gm.parser.plans import cues, reading
from solo_gm.parser.plans.mentions import good_named, mentions
from solo_gm.parser.plans.reading import Sketch
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import DIRECTIONS, Clause
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.scenario.tags import Approach, Tag

# The ways of handling a thing that call for a ruling.
_RULED = {
    "steal": (Aim.GET, Approach.SNEAK),
    "borrow": (Aim.GET, Approach.CHARM),
    "forage": (Aim.GET, Approach.KNOW),
    "burn": (Aim.PREPARE, Approach.BURN),
    "break": (Aim.PREPARE, Approach.FORCE),
    "cut": (Aim.PREPARE, Approach.CUT),
    "forge": (Aim.PREPARE, Approach.LIE),
}


def _how(clause: Clause) -> str:
    words = clause.words
    if clause.shows or (clause.senses[:1] == ("look",) and "for" not in words):
        return ""
    found = phrase_lists.starting("handling", words)
    return max(found, key=lambda pair: len(pair[0]), default=((), ""))[1]


def _things(clause: Clause, situation: Situation) -> list[Entity]:
    words = ["the", *situation.spelt_out(clause.words[1:]).casefold().split()]
    return mentions(words, situation).here


def is_plainly_handling(clause: Clause, situation: Situation) -> bool:
    """Whether the clause only handles something small, and has no designs on what is in the way."""
    how, things = _how(clause), _things(clause, situation)
    if how in ("forage", "borrow") or (how in (Handling.TAKE, "steal") and len(things) < 2):
        return True
    small = all(Tag.PORTABLE in each.traits or each.kind is EntityKind.ITEM for each in things)
    aimed = any(proposing.is_the_obstacle(situation.stage, each) for each in things)
    onward = not {"at", "to", "across", "over", "past", "through", "into", "so", "as"}.isdisjoint(
        clause.words[2:]
    )
    return (
        bool(how and things)
        and small
        and not aimed
        and (not onward or how in ("burn", Handling.COMBINE))
    )


def read(clause: Clause, situation: Situation) -> Callable[[], Reading] | None:
    """How to read the clause as the handling of a thing, if it is that."""
    if not (how := _how(clause)) or situation.fighting:
        return None
    named = _things(clause, situation)
    things = [each for each in named if not each.alive]
    if how in (Handling.TAKE, "steal") and {"my", "our"}.isdisjoint(clause.words):
        things = [each for each in things if not records.is_gear(each)]  # "the gold" is not theirs
    said = {form for word in clause.words for form in vocabulary().forms(word)}
    wanted = next(filter(None, map(good_named, clause.content)), "")
    if (
        how == Handling.TAKE
        and wanted not in said
        and wanted
        and not can_forage(situation.stage, wanted)
    ):
        wanted = ""  # a cloth that is here is not the blanket that is not
    here = {each.id for each in situation.entities}
    if (
        how in (Handling.TAKE, "forage", "borrow")
        and wanted
        and not here & {e.id for e in things[:1]}
    ):
        lender = next((each for each in named if each.alive), situation.addressed)
        if how == "borrow" and (free := _for_the_asking(wanted, situation)):
            return lambda: free
        lent = (lender,) if lender and how == "borrow" else ()
        return partial(
            _ruled, "borrow" if lent else "forage", records.good(wanted), lent, situation
        )
    if absent := mentions(["my", *clause.words[1:]], situation).absent if things else []:
        return partial(_lacking, absent[0])
    if not things or how == "forage" or (named[0].alive and how not in ("steal", "borrow")):
        return None
    thing, *others = things
    if how in (Handling.TAKE, "break", "cut", "burn") and _is_only_a_tool(thing, clause, situation):
        return None
    if Tag.PORTABLE not in thing.traits and not said & {*words_of(thing.name), *PRONOUNS}:
        return None  # it is only some part of the scenery, as an icicle is of the anvils
    if how == Handling.TAKE and Tag.PORTABLE not in thing.traits:
        ways = (each for each in situation.candidates if each.kind is ActionKind.GO)
        a_way = any(said & each.wording.words & {*words_of(thing.name)} for each in ways)
        if a_way or clause.senses[:1] != ("take",):  # "take the causeway"
            return None
    if how in _RULED:
        return partial(_ruled, "steal" if how == "borrow" else how, thing, others, situation)
    if how == Handling.LIGHT and Tag.PORTABLE not in thing.traits:
        return partial(_ruled, "burn", thing, others, situation)
    if how == Handling.SOAK and others and Tag.LIQUID in thing.traits - others[0].traits:
        thing, others = others[0], [thing]  # "pour the oil on the rag"
    second = others[:1] if how in (Handling.SOAK, Handling.COMBINE) else []
    action = Action(ActionKind.HANDLE, thing.id, how, tuple(each.id for each in second))
    verb = "take off" if how == Handling.UNWEAR else how
    return partial(
        Reading, action, " ".join([verb, " with ".join(e.name for e in (thing, *second))])
    )


def _is_only_a_tool(thing: Entity, clause: Clause, situation: Situation) -> bool:
    """Whether it is got out to be used, or is what something else is handled with or in."""
    if thing.kind is EntityKind.ITEM and "out" in clause.words:
        return True
    words = clause.words[1:]
    first = next((at for at, word in enumerate(words) if word in ("with", "in", "using")), 0)
    other = meaningful(words[:first]) or PRONOUNS.intersection(words[:first])
    return bool(other) and thing in mentions(words, situation).tools


def is_a_theft(words: Sequence[str]) -> bool:
    """Whether the words start with stealing something, and not with stealing past."""
    steals = any(how == "steal" for _, how in phrase_lists.starting("handling", words))
    return steals and DIRECTIONS.isdisjoint(words[1:2]) and bool(words[1:])


def _lacking(thing: str) -> Reading:
    raise Refusal(say("plans.you_have_no", thing=excerpt(thing)))


def borrowing(good: str, lender: Entity, situation: Situation) -> Reading:
    free = _for_the_asking(good, situation)
    return free or _ruled("borrow", records.good(good), (lender,), situation)


def _for_the_asking(good: str, situation: Situation) -> Reading | None:
    """The store's offer to lend the good, which needs no test."""
    stocked = (each for menu in situation.question.submenus for each in menu.offers)
    lend = Action(ActionKind.BUY, records.good_id(good))
    free = (e for e in (*situation.question.offers, *stocked) if e.action == lend and not e.cost)
    return next(map(Reading.of, free), None)


def _ruled(how: str, thing: Entity, means: Sequence[Entity], situation: Situation) -> Reading:
    aim, approach = _RULED[how]
    found = reading.ruled(Sketch({approach: cues.SURE}, thing, tuple(means), aim=aim), situation)
    return replace(found, command=f"{how} {thing.name}")
