"""Turns a clause that fits no choice into a look, a free action or a refusal."""

from collections.abc import Sequence

from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital, excerpt
from solo_gm.core.words import tokens
from solo_gm.datafiles.messages import say
from solo_gm.parser import free_actions
from solo_gm.parser.free_actions import FreeAction
from solo_gm.parser.names import Nameable
from solo_gm.parser.readings import NotUnderstood, Parsed, View
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.vocabulary import vocabulary

WEIGHTY = 4
_A_FEW = 5  # words
_SUBJECTS = {"i", "we", "she", "he", "they", "try", "attempt"}
# Said on the way to doing something, more often than for their own sake.
_FLOURISHES = (
    *("ready", "fume", "greet", "laugh", "thank", "think", "sit", "groom", "go", "shift", "back"),
)


def sense_of(clause: Clause, situation: Situation) -> str:
    """The sense of the clause's verb. Of two, it is the one that suits the clause's object."""
    senses, entity = clause.senses, situation.entity(clause.object)
    if senses[:1] == ("attack",) and senses[1:]:
        foe = entity.alive if entity else situation.fighting and not clause.object
        return "attack" if foe else senses[1]
    if senses[:1] in (("flee",), ("surrender",)) and senses[1:] and not situation.fighting:
        return senses[1]
    if senses[:1] == ("go",) and "shift" in senses and clause.direct:
        return "shift"
    offered = {sense for candidate in situation.candidates for sense in candidate.wording.senses}
    if (
        senses[1:]
        and senses[0] in ("begin", "buy", "order", "decline", "accept", "leave")
        and senses[0] not in offered
    ):
        return senses[1]
    return "" if not senses or (clause.verb == "do" and not clause.idiom) else senses[0]


def weight(clause: Clause, situation: Situation) -> int:
    """A score for how likely the clause is to be the point of its line."""
    sense = sense_of(clause, situation)
    if not sense:
        return 1 if is_an_act(clause, situation) else 0
    if clause.shows or clause.buried or clause.outer:
        return 0
    aimed = situation.entity([word for word in clause.object if word not in PRONOUNS]) is not None
    slight = sense in _FLOURISHES and not (sense in ("go", "back") and clause.object)
    if clause.spoken:  # a whole speech matters more than the glance that goes with it
        return WEIGHTY + 1 if len(clause.rest) > _A_FEW else 3
    return (2 if slight else WEIGHTY) + aimed


def is_an_act(clause: Clause, situation: Situation) -> bool:
    """Whether an unknown first word is surely a verb."""
    subjects = _SUBJECTS | set(tokens(situation.you))
    state = {"am", "are", "is", "have", "has"} & set(clause.lead_in) and "to" not in clause.lead_in
    acts = not state or clause.verb.endswith("ing")
    commanded = clause.words[1:2] in (("the",), ("my",), ("a",), ("his",), ("her",))
    acts &= not clause.verb.endswith("ed") and not vocabulary().is_a(clause.verb, "STATE", "IDLE")
    return bool(clause.verb) and acts and (commanded or not subjects.isdisjoint(clause.lead_in))


def attempt(clause: Clause, situation: Situation) -> FreeAction | None:
    """The clause as an action for the GM to rule on, if it is the GM's to rule on."""
    name = sense_of(clause, situation)
    sense, entity = vocabulary().senses.get(name), situation.entity(clause.object)

    def free(sense: str, lead: str, rest: str) -> FreeAction:
        return FreeAction(sense, tokens(rest), f"{lead} {rest}".strip())

    whom = entity if entity and entity.alive else situation.addressed
    if name in ("pay", "bribe") and whom:
        return FreeAction("bribe", tokens(whom.name), f"give {whom.name} a coin")
    if name == "eat" and entity and not entity.alive:
        return free("taste", "try to taste", entity.name)
    if name == "drop" and clause.object and not entity:
        return free("throw", "try to toss", situation.spelt_out(clause.rest))
    if name == "attack" and entity and entity.kind is EntityKind.THING:
        return free("force", "try to batter", entity.name)
    if not clause.verb or (sense and not (sense.manner or sense.cannot)):
        return None
    objects = situation.spelt_out(_objects(clause))
    if name == "talk" and clause.direct and not clause.spoken:  # "ask the boy the way"
        return free(name, "talk to", objects)
    if sense and sense.verb in free_actions.VERBS and sense.verb != "try":
        return free(name, sense.verb, objects)
    command = f"try to {clause.verb} {situation.spelt_out(clause.words[1:])}".strip()
    return FreeAction(name or "other", tokens(situation.spelt_out(clause.rest)), command)


def _objects(clause: Clause) -> Sequence[str]:
    """The words after the verb. "For" and "about" are kept, since they change its meaning."""
    kept = [word for word in clause.idiom[-1:] if word in ("for", "about", "under", "behind")]
    loose = clause.found.loose if clause.found else ()
    return [*loose, *kept, *clause.after]


def look(clause: Clause, line: Sequence[str], situation: Situation) -> Parsed:
    if entity := situation.entity(clause.object) or situation.entity(
        clause.content or line[: -len(clause.words)]
    ):
        return View.at(entity)
    words = [w for w in clause.object if not vocabulary().is_a(w, "PLACE") and w not in PRONOUNS]
    me = clause.after[-1:] in (("me",), ("myself",), ("self",))
    return View(f"look at {' '.join(words[:4] or ['me'])}" if words or me else "look")


def refusal(clause: Clause, line: str, situation: Situation) -> Refusal:
    name, question = sense_of(clause, situation), situation.question
    if not name or vocabulary().senses[name].shows:
        return NotUnderstood(say("parser.not_understood", line=excerpt(line)))
    verb = vocabulary().senses[name].verb
    verb = name if verb == "try" else verb
    understood = f"{verb} {situation.spelt_out(_objects(clause))}".strip()
    entity, absent = situation.entity(clause.object), excerpt(" ".join(clause.object))
    if verb == "attack" and entity and not situation.fighting:
        return Refusal(_why_not_attack(entity), understood)
    if situation.closed and not question.busy:
        return Refusal(say("parser.answer_first"), understood, show_menu=True)
    if question.busy and not any(offer.verb == verb for offer in question.offers):
        return Refusal(say("parser.you_can", reason=question.busy), understood, show_menu=True)
    reasons = {
        "attack": say("parser.nothing_to_fight"),
        "flee": say("parser.nothing_to_flee"),
        "go": say("parser.no_such_way"),
        "cast": say("parser.no_caster"),
        "buy": say("parser.not_sold", thing=absent)
        if clause.object
        else say("parser.nothing_for_sale"),
        "sell": say("parser.no_buyer"),
        "drop": say("parser.keep_it"),
        "aid": say("parser.nobody_to_aid"),
        "pass": say("parser.no_yes_or_no"),
        "accept": say("parser.no_yes_or_no"),
    }
    if name == "leave" and not clause.object:
        return Refusal(say("parser.not_talking"), understood)
    lacking = say("parser.absent", thing=absent, verb=verb)
    reason = reasons.get(verb) or (lacking if clause.object else say("parser.not_now", verb=verb))
    if clause.object and not entity and verb in ("attack", "drop"):
        reason = lacking
    return Refusal(say("parser.you_can", reason=reason), understood, show_menu=True)


def _why_not_attack(entity: Nameable) -> str:
    if entity.kind is EntityKind.ALLY:
        return say("parser.ally", name=entity.name)
    return say("parser.no_quarrel", name=capital(entity.name))
