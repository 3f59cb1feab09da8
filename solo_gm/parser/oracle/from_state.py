"""Answers from the state of the game: the sheet, the pack, people, things, the place, the clock."""

import operator
from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import OracleFinding
from solo_gm.core.entities import Entity, EntityKind
from solo_gm.core.text import CARDINALS, listing
from solo_gm.engine.player_tools import oracle
from solo_gm.engine.player_tools.subjects import Subject, Whereabouts
from solo_gm.engine.stage import Stage
from solo_gm.engine.things.model import ThingState
from solo_gm.parser.oracle.claims import HAVE, YOU, Claim, Word, asked, head_of
from solo_gm.parser.oracle.words import rivals, scale_of, term, terms_in, written
from solo_gm.parser.vocabulary import vocabulary

_COMPARISONS = {
    **{"over": operator.gt, "more": operator.gt, "above": operator.gt, "least": operator.ge},
    **{
        "below": operator.lt,
        "less": operator.lt,
        "fewer": operator.lt,
        "under": operator.lt,
        "most": operator.le,
    },
}
_OPEN = "how many what where who which"
_PADDING = "than left remaining point score enough use anything"
_CHANGING = "lose lost spend spent gain full low high good bad"
_LEAVING = "gone left away missing"
_LIFELESS = "dead ghost corpse skeleton undead late drowned spectre bones"
_TIME = "time late clock run out left enough much long"


def finding(yes: bool | None, basis: str, subject: str = "") -> OracleFinding:
    return OracleFinding("" if yes is None else "yes" if yes else "no", basis, subject)


def negated(found: OracleFinding) -> OracleFinding:
    return replace(found, answer={"yes": "no", "no": "yes"}.get(found.answer, ""))


def key_for(subject: Subject, stage: Stage) -> str:
    """The one term for somebody, however they are named."""
    if subject.entity.name == stage.player.name:
        return YOU
    return f"@{subject.entity.name.casefold()}"


def subject_of(
    claim: Claim, known: Sequence[Subject], stage: Stage
) -> tuple[Subject | None, tuple[Word, ...]]:
    """Whom or what the claim starts by naming, and the rest of it."""
    first = claim.terms[:1]
    for each in known:
        if each.entity.alive and first == (key_for(each, stage),):
            return each, claim.words[1:]
    # "My bow" is the bow, and "Gannet's stall" the stall.
    words = claim.words[2:] if claim.words[2:] and claim.words[0].owner else claim.words
    for each in (each for each in known if not each.entity.alive):
        name = terms_in(each.entity.name)
        size = next((at for at, word in enumerate(words) if word.term not in name), len(words))
        if head_of(each.entity.name) in (word.term for word in words[:size]):
            return each, words[size:]
    return None, claim.words


def answer(claim: Claim, known: Sequence[Subject], stage: Stage) -> OracleFinding | None:
    """What the state says of the claim, as if it were not negated. None if it says nothing."""
    if claim.future:
        return None
    is_open = claim.opening in _OPEN.split()
    words = tuple(word for word in claim.words if word.said not in f"{_OPEN} much".split())
    claim = replace(claim, words=words)
    found = _score(claim, known, stage) or _weather(claim, stage) or _company(claim, known, stage)
    if not found and claim.words:
        subject, rest = subject_of(claim, known, stage)
        if subject and not (claim.words[0].owner and subject.entity.alive):
            found = _about(subject, rest, claim, known, stage)
        elif subject:
            found = _about_theirs(claim, known, stage)
    return replace(found, answer="") if found and is_open else found


def _about_theirs(claim: Claim, known: Sequence[Subject], stage: Stage) -> OracleFinding | None:
    """What the state says of somebody's thing, as in "is my bow broken?"."""
    things = [each for each in known if not each.entity.alive]
    thing, rest = subject_of(claim, things, stage)
    return _about(thing, rest, claim, known, stage) if thing else None


def _about(
    subject: Subject, rest: Sequence[Word], claim: Claim, known: Sequence[Subject], stage: Stage
) -> OracleFinding | None:
    entity, terms = subject.entity, [word.term for word in rest]
    if claim.opening in _OPEN.split() and (claim.opening != "where" or terms):
        return None
    if subject.where is Whereabouts.GONE and not claim.words[0].owner:
        return finding(None if terms else False, "gone", entity.name)
    if subject.where is Whereabouts.BEATEN:
        return finding(None, "beaten", entity.name)
    if entity.kind is EntityKind.ALLY and terms[:1] == [HAVE] and terms[1:]:
        return _pack(rest[1:], known, stage)
    if entity.kind is EntityKind.ALLY and terms == [term("armed")]:
        return _pack(rest, known, stage)
    if entity.kind is EntityKind.ALLY and terms in (["fight"], [term("battle")], ["combat"]):
        fighting = stage.adventure.battle is not None
        if claim.opening in ("am", "are", "is"):
            return finding(fighting, "battle" if fighting else "peace")
    if entity.kind is EntityKind.ALLY and (place := _place(rest, claim, stage)):
        return place
    if not terms or terms == [HAVE] or (len(terms) == 1 and rest[0].said in _LEAVING.split()):
        found = _presence(subject, claim)
        return negated(found) if found and terms and terms != [HAVE] else found
    facts = _facts(subject)
    # "Does she like me?", "is she my friend?" and "is she friendly to us?" are one question.
    if YOU in terms:
        terms = ["friend" if key == "like" else key for key in terms if key not in (YOU, HAVE)]
    for key in terms:
        if found := _fact(key, facts):
            if len(terms) == 1:
                return found
            return replace(found, answer="") if "and" in terms else None
    changed = entity.state & set(ThingState)
    return (
        finding(None, "changed", f"{entity.name}: {listing(sorted(changed))}") if changed else None
    )


def _presence(subject: Subject, claim: Claim) -> OracleFinding | None:
    name = subject.entity.name
    if subject.entity.kind is EntityKind.ITEM:
        return finding(True, "carried", name)
    if subject.where is Whereabouts.HERE:
        return finding(True, "here", name)
    if subject.place:
        return finding(False, "last seen", f"{name}, at {subject.place}")
    return None if claim.opening == "where" else finding(False, "absent", name)


def _fact(key: str, facts: dict[str, OracleFinding]) -> OracleFinding | None:
    if key in facts:
        return facts[key]
    scale = scale_of(key)
    for found in (facts[rival] for rival in sorted(rivals(key)) if rival in facts):
        if found.answer != "no" or (scale and scale.either_or):
            return negated(found)
    return None


def _facts(subject: Subject) -> dict[str, OracleFinding]:
    """What is settled about the subject, by the term for it."""
    entity, name = subject.entity, subject.entity.name
    said = terms_in(f"{name} {entity.aka} {entity.look}")
    state = {term(each): each for each in entity.state}
    facts = {key: finding(True, "changed", f"{name}: {word}") for key, word in state.items()}
    if entity.kind is EntityKind.ITEM:
        for key in {term(each) for each in ThingState} - said - state.keys():
            facts[key] = finding(False, "unchanged", name)
    if not entity.alive:
        return facts
    fighter = entity.kind is not EntityKind.PERSON
    if (subject.where is Whereabouts.HERE or subject.tie) and said.isdisjoint(terms_in(_LIFELESS)):
        facts["alive"] = finding(True, "alive", name)
    if fighter and subject.where is Whereabouts.HERE:
        facts["hurt"] = finding(subject.hurt, "hurt" if subject.hurt else "unhurt", name)
    if entity.kind is EntityKind.FOE:
        facts["enemy"] = finding(True, "fighting", name)
    elif entity.attitude > 0 or (entity.kind is EntityKind.ALLY and not entity.attitude):
        facts["friend"] = finding(True, "friend", name)
    elif entity.attitude < 0:
        facts["enemy"] = finding(True, subject.tie if subject.tie == "foe" else "grudge", name)
    elif subject.tie != "own-person":
        facts["friend"] = finding(None, "neutral", name)
    return facts


def _pack(words: Sequence[Word], known: Sequence[Subject], stage: Stage) -> OracleFinding | None:
    """Whether the heroes carry what the words name. None if it is nothing that a pack holds."""
    size = next((at for at, word in enumerate(words) if at and word.link not in ("", "of")), None)
    named = [word for word in words[:size] if word.term not in (HAVE, "left", "anything")]
    terms, book = {word.term for word in named}, vocabulary()
    items = [each.entity for each in known if each.entity.kind is EntityKind.ITEM]
    people = {word.term for word in named if word.owner}
    for item in items:
        kinds = [term("armed")] if book.any_is_a(terms_in(item.name), "WEAPON") else []
        if terms and terms - people <= terms_in(" ".join([item.name, item.aka, *kinds])):
            return finding(None if size else True, "carried", item.name)
    if alike := [item.name for item in items if _may_be(item, terms)]:
        return finding(None, "carried", listing(alike))
    unlisted = not stage.rules.resources.goods and book.any_is_a(terms, "WEAPON", "MONEY", "FOOD")
    if unlisted or not terms:  # the rulebook takes such things for granted
        return finding(None, "unknown")
    abstract = terms_in(written().not_carried) & terms or any(
        key[0] == "@" for key in terms - people
    )
    return None if abstract else finding(False, "lacking")


def _may_be(item: Entity, terms: set[str]) -> bool:
    """Whether the terms might name the item, as "diamond" does the Star of Ditchwater."""
    return head_of(item.name) in terms or (bool(terms) and terms <= terms_in(item.look))


def _score(claim: Claim, known: Sequence[Subject], stage: Stage) -> OracleFinding | None:
    """A score, for "do I owe money?", "is my SKILL above 8?" and the like."""
    owners = {key_for(each, stage): each.entity for each in known if each.entity.alive}
    if not (key := next((key for key in claim.terms if key in owners), None)):
        return None
    who = owners[key]
    said = [word.said for word in claim.words]
    numbers = [int(w) if w.isdecimal() else CARDINALS.index(w) for w in said if _is_number(w)]
    compare = next((_COMPARISONS[word] for word in said if word in _COMPARISONS), None)
    rest = {word.term for word in claim.words if not _is_number(word.said)}
    rest -= {key, HAVE, "out", *map(term, _COMPARISONS), *terms_in(_PADDING)}
    for score in stage.rules.overrides.scores(stage.game.party):
        name = terms_in(score.name)
        theirs = score.owner == who.name or (not score.owner and who.kind is EntityKind.ALLY)
        # A debt is in coins.
        if theirs and name in (rest, rest - {"coin"} if term("owe") in rest else rest):
            exact = operator.ge if not score.owner else operator.eq
            yes = (compare or exact)(score.now, numbers[0]) if numbers else score.now > 0
            vague = "enough" in said or (compare and not numbers)
            figure = f"{score.name} {score.now}"
            return finding(None if vague else yes != ("out" in said), "score", figure)
        if theirs and name < rest and rest - name <= terms_in(_CHANGING):
            return finding(None, "score", f"{score.name} {score.now}")
    return None


def _is_number(word: str) -> bool:
    return word in CARDINALS or (word.isdecimal() and len(word) < 10)


def _weather(claim: Claim, stage: Stage) -> OracleFinding | None:
    weather = "" if stage.between_adventures else stage.scenario.weather
    terms = set(claim.terms) - terms_in("weather sky outside day")
    kinds = {"rain", "hot"} | rivals("rain") | rivals("hot")
    if weather and term("weather") in claim.terms and not terms & kinds:
        return finding(None, "weather", weather)
    if not weather or len(terms) != 1 or not terms <= kinds:
        return None
    (key,), now = terms, term(weather)
    # A cold day may be windy too, but it is neither hot nor, as the text would have said, wet.
    denied = key in rivals(now) or key in ("rain", "snow", "storm", "mist")
    return finding(True if key == now else False if denied else None, "weather", weather)


def _company(claim: Claim, known: Sequence[Subject], stage: Stage) -> OracleFinding | None:
    """Whether anybody is here. With nobody listed, the text may still have a crowd."""
    alone = claim.terms == (YOU, "alone")
    if not alone and claim.terms not in (("anyone",), ("anyone", term("else"))):
        return None
    here = [each.entity for each in known[1:] if each.where is Whereabouts.HERE]
    names = [each.name for each in here if each.alive and each.kind is not EntityKind.ALLY]
    if not names or claim.terms[-1] == term("else"):
        return finding(None, "unknown")
    return finding(not alone, "here", listing(list(dict.fromkeys(names))))


def _place(rest: Sequence[Word], claim: Claim, stage: Stage) -> OracleFinding | None:
    """Whether the heroes are at, or have been to, the place that the words name."""
    terms, here = {word.term for word in rest}, oracle.place(stage) or stage.rules.town
    if claim.opening == "where" and not rest:
        return finding(None, "place", here)
    if not rest or rest[0].link not in ("at", "to"):
        return None
    if terms <= terms_in(here):
        return finding(True, "place", here)
    seen = [stage.scenario.scenes[key].name for key in stage.adventure.seen]
    if name := next((name for name in seen if terms <= terms_in(name)), ""):
        been = claim.opening in ("have", "has")
        return finding(True, "visited", name) if been else finding(None, "place", here)
    return None


def clock(claim: Claim, stage: Stage) -> OracleFinding | None:
    """How the clock stands, for a question that names it or asks about the time left."""
    if not oracle.place(stage):
        return None
    face, terms = stage.scenario.clock, set(claim.terms) - {YOU, HAVE, *terms_in(_OPEN)}
    name = set(asked(face.name).terms)
    timely = not terms.isdisjoint(terms_in("time late clock"))
    spare = terms - name - terms_in(_TIME) - terms_in("come back in turn until before soon near")
    if (name and name <= terms and len(spare) < 2) or (timely and not spare):
        return finding(None, "clock", f"{face.name} {stage.adventure.clock} of {face.size}")
    return None
