"""How well an action fits a choice. The verb and what it acts on must both agree to be sure."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum

from solo_gm.core.entities import EntityKind
from solo_gm.parser.match import naming
from solo_gm.parser.match.candidates import BROAD, Candidate
from solo_gm.parser.match.naming import ALIASED, HEADED, POINTED
from solo_gm.parser.names import Nameable
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import DIRECTIONS, Clause
from solo_gm.parser.vocabulary import vocabulary


class VerbMatch(IntEnum):
    """How near the action's verb is to the choice's, in points."""

    NONE = 0
    KIN = 10
    ECHO = 14  # it shares a sense with one of the choice's other words
    AKA = 20
    SENSE = 26
    SAME = 30


NEARBY, ON_SHOW, ASTRAY = 3, 3, 8
TWICE_NAMED = 2 * POINTED
_NO_OBJECT = ("flee", "wait", "rest", "leave", "auto", "pass", "listen", "back", "stand", "avoid")
# For these a name is enough: there is one thing to do with a place, a person or a class.
_NEEDS_NO_VERB = ("go", "talk", "choose", "begin", "visit", "raise")
_COMPASS = DIRECTIONS - {"in", "on", "over", "off", "away", "round", "around", "into", "out"}
BYPLAY = frozenset({"greet", "shout", "laugh", "insult", "sing", "dance", "fume", "weep"})
# What is done for its own sake, and so is no way of doing a deed that names the same things.
_GESTURES = frozenset(
    {"look", "smell", "taste", "listen", "think", "laugh", "fume", "weep", "dance", "insult"}
    | {"embrace", "attack", "force", "kindle", "sit", "conjure", "shortcut", "flee", "decline"}
)


@dataclass(frozen=True)
class Match:
    action: Clause
    aim: Candidate
    verb: VerbMatch
    hits: int
    spare: int  # words that the choice does not account for
    stray: bool  # it acts on something that is not here
    elsewhere: bool  # it acts on something here that the choice is not about
    score: int
    sure: bool = False

    @property
    def plausible(self) -> bool:
        """Worth asking about."""
        if self.aim.offstage and (self.verb < VerbMatch.SENSE or self.spare > 1):
            return False
        # Whatever is done to somebody has their name in it, as taking leave of them has.
        if self.action.tells_of_another or (
            self.aim.verb == "leave" and self.action.found and not self.verb
        ):
            return False
        if self.verb >= VerbMatch.ECHO and not (self.elsewhere or self.action.buried):
            return True
        if self.aim.listed and self.action.verb in self.aim.wording.nouns[-1:]:
            return True  # "churn", where there is a turn to take at the churn
        return self.hits >= (POINTED if self.verb or not self.action.found else TWICE_NAMED)


def fit(action: Clause, aim: Candidate, nearby: Iterable[str], situation: Situation) -> Match:
    """`nearby` are the words of other clauses, which may name what this one leaves out."""
    verb, points = _verb(action, aim), naming.points(action, aim, situation)
    # A pronoun could stand for anything, so the verb must be plain.
    if verb < VerbMatch.SENSE and action.verb not in ("will", "use", "play"):
        points = {word: 0 if word in PRONOUNS else worth for word, worth in points.items()}
    hits = sum(points.values()) + naming.heading(action, aim)
    spare = [w for w, n in points.items() if n < POINTED and not naming.is_colour(w, action, aim)]
    missed = _missed(action, aim, points, spare, situation)
    entity = situation.entity(missed)
    if entity and _is_neutral(entity, aim, hits, situation):
        missed, entity = [], None
    elsewhere = entity is not None and not PRONOUNS.issuperset(missed)
    if aim.verb == "attack" and "and" in action.rest and (other := situation.entity(spare)):
        elsewhere |= (
            other.kind is EntityKind.FOE
        )  # two foes are named, and this is an attack on one
    stray = not elsewhere and _is_stray(action, aim, missed, entity, hits)
    covered = sum(any(naming.same(word, noun) for word in points) for noun in aim.wording.nouns)
    score = verb + hits + 5 * covered // max(1, len(aim.wording.nouns)) + ON_SHOW * aim.listed
    score += NEARBY * sum(naming.hit(word, aim, situation) >= POINTED for word in nearby)
    score -= 2 * bool(aim.reason) + ASTRAY * (stray or elsewhere) + ASTRAY * action.buried
    found = Match(action, aim, verb, hits, len(spare), stray, elsewhere, score)
    return replace(found, sure=not elsewhere and _is_sure(found, situation))


def _missed(
    action: Clause, aim: Candidate, points: dict[str, int], spare: list[str], situation: Situation
) -> list[str]:
    """The words for what is acted on, unless one of them names the choice."""
    fitting = [word for word in action.object if points.get(word, 0) >= POINTED]
    if aim.verb == "give":  # to whom says nothing of what
        fitting = [w for w in fitting if not ((whom := situation.entity([w])) and whom.alive)]
    return [] if fitting else [word for word in action.object if word in spare]


def _verb(action: Clause, aim: Candidate) -> VerbMatch:
    wording, senses, book = aim.wording, set(action.senses), vocabulary()
    shared = (senses | {"go"} if "back" in senses else senses) & wording.senses
    # "Hit the hay" has nothing to do with hitting.
    literal = shared or (wording.words | wording.aka | DIRECTIONS).issuperset(action.idiom)
    if literal and wording.lead in action.forms:
        return VerbMatch.SAME
    if shared:
        return VerbMatch.SENSE
    if literal and not (wording.aka | wording.leads).isdisjoint(action.forms):
        return VerbMatch.AKA
    if senses & wording.aka_senses - BROAD:
        return VerbMatch.ECHO
    if {name for sense in senses for name in book.senses[sense].kin.split()} & wording.senses:
        return VerbMatch.KIN
    # To use, try or want something is to do whatever is done with it.
    uses = action.verb == "use" or (not action.verb and action.lead_in[-1:] == ("try",))
    if "want" in senses or (uses and aim.verb not in ("buy", "sell", "talk")):
        return VerbMatch.NONE if aim.verb in ("attack", "talk") or aim.offstage else VerbMatch.KIN
    return VerbMatch.NONE


def _is_neutral(entity: Nameable, aim: Candidate, hits: int, situation: Situation) -> bool:
    """Whoever is in the way is what every deed here is about, and a tool is not a target."""
    if entity.kind is EntityKind.ITEM:
        return hits >= POINTED and aim.verb != "give"
    return entity is situation.addressed and not (aim.hails or aim.verb in ("go", "aid", "eat"))


def _is_stray(
    action: Clause, aim: Candidate, missed: list[str], entity: Nameable | None, hits: int
) -> bool:
    book, ways = vocabulary(), _COMPASS & set(action.words)
    if aim.verb == "go" and hits < POINTED and not ways <= aim.wording.words | aim.wording.aka:
        return True
    if not entity and all(word in PRONOUNS or book.is_a(word, "PERSON", "FOE") for word in missed):
        return False
    anywhere = all(word in PRONOUNS or book.is_a(word, "PLACE") for word in missed)
    if aim.verb in _NO_OBJECT:
        return action.direct and not anywhere and not action.idiom
    return not (anywhere and aim.verb == "search")


def _is_sure(found: Match, situation: Situation) -> bool:
    action, aim, verb, named = found.action, found.aim, found.verb, found.hits >= POINTED
    if aim.verb == "order" or (action.buried and aim.verb not in _NO_OBJECT):
        return verb >= VerbMatch.AKA and found.hits >= (
            TWICE_NAMED if aim.verb == "order" else ALIASED
        )
    if aim.reason and not aim.wording.nouns:
        return verb >= VerbMatch.SENSE and not action.buried
    if _is_a_leap(found):
        return False
    if verb is VerbMatch.NONE:
        return _is_sure_by_name(found, situation)
    if found.stray and not (named and verb >= VerbMatch.AKA) and found.hits < TWICE_NAMED:
        return False
    if verb < VerbMatch.AKA:
        # "Creep down" is a way of going down, and in a fight to defend is to wait.
        plainly = (aim.verb == "go" and found.hits >= HEADED) or (
            situation.fighting and aim.verb == "wait"
        )
        return not aim.offstage and (named or (plainly and not action.object))
    if aim.topic and found.spare and not named:
        return False  # something else is being said
    if (
        named
        or verb is VerbMatch.SAME
        or (found.hits and verb is VerbMatch.SENSE)
        or aim.verb != "try"
    ):
        return True
    senses = set(action.senses) & aim.wording.senses or action.senses
    return not senses or not BROAD.issuperset(senses)


def _is_a_leap(found: Match) -> bool:
    """The words fit, but the choice is a good deal more than was said, or its opposite."""
    action, aim, senses = found.action, found.aim, set(found.action.senses)
    if aim.verb == "go":
        return _is_the_wrong_way(found)
    if aim.verb in ("begin", "borrow") and "talk" in senses:
        return True  # asking about it is not agreeing to it
    if aim.verb == "borrow":
        return found.verb < VerbMatch.AKA
    if aim.topic:
        return found.verb is VerbMatch.KIN and "greet" in senses
    if (
        aim.verb != "try"
        or not aim.costly
        or found.hits >= TWICE_NAMED
        or found.verb is VerbMatch.SAME
    ):
        return False
    # "Ask the boy the way" is not a lie to tell him, and "throw a rock" is no tossing of a coin.
    says_more = action.senses[:1] == ("talk",) and "that" in aim.wording.words
    return says_more or (found.stray and action.direct and aim.priced)


def _is_the_wrong_way(found: Match) -> bool:
    action, aim = found.action, found.aim
    if action.senses[:1] == ("take",) and "go" not in action.senses:
        return action.verb != "take"  # a road can be taken, but not grabbed
    if found.hits >= POINTED:
        return False
    if action.senses[:1] == ("back",):
        return "onward" in aim.wording.aka and "back" not in aim.wording.words
    leaves = "leave" in action.senses or not {"out", "away", "home"}.isdisjoint(action.words)
    return aim.retraces and not found.hits and not leaves


def _is_sure_by_name(found: Match, situation: Situation) -> bool:
    """The verb is no help, so the rest of the line must be all the plainer."""
    action, aim, hits = found.action, found.aim, found.hits
    if situation.closed:
        return hits >= POINTED and BYPLAY.isdisjoint(action.senses)
    if action.tells_of_another or aim.offstage:
        return False
    if not action.verb and found.spare <= (aim.verb != "attack") and not found.stray:
        answers = (situation.question.busy or aim.verb == "buy") and hits >= POINTED and aim.listed
        if answers or (hits >= HEADED and aim.verb in _NEEDS_NO_VERB):
            return True
    if aim.topic and action.verb:
        return False
    if aim.hails:
        return not action.found and hits >= POINTED and "with" in action.rest
    peaceful = not aim.provokes and _GESTURES.isdisjoint(action.senses)
    return peaceful and hits >= TWICE_NAMED and aim.listed and found.spare * POINTED <= hits
