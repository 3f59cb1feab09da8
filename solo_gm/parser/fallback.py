"""What becomes of an action that fits no choice: a look, a ruling, or a reason why not."""

from collections.abc import Sequence

from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital, excerpt
from solo_gm.core.words import tokens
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


def sense_of(action: Clause, situation: Situation) -> str:
    """Of a word with two senses, the one that suits what it is aimed at."""
    senses, entity = action.senses, situation.entity(action.object)
    if senses[:1] == ("attack",) and senses[1:]:
        foe = entity.alive if entity else situation.fighting and not action.object
        return "attack" if foe else senses[1]
    if senses[:1] in (("flee",), ("surrender",)) and senses[1:] and not situation.fighting:
        return senses[1]
    if senses[:1] == ("go",) and "shift" in senses and action.direct:
        return "shift"
    offered = {sense for aim in situation.aims for sense in aim.wording.senses}
    if (
        senses[1:]
        and senses[0] in ("begin", "buy", "order", "decline", "accept", "leave")
        and senses[0] not in offered
    ):
        return senses[1]
    return "" if not senses or (action.verb == "do" and not action.idiom) else senses[0]


def weight(action: Clause, situation: Situation) -> int:
    """How likely it is to be the point of the line."""
    sense = sense_of(action, situation)
    if not sense:
        return 1 if is_an_act(action, situation) else 0
    if action.shows or action.buried or action.outer:
        return 0
    aimed = situation.entity([word for word in action.object if word not in PRONOUNS]) is not None
    slight = sense in _FLOURISHES and not (sense in ("go", "back") and action.object)
    if action.spoken:  # a whole speech matters more than the glance that goes with it
        return WEIGHTY + 1 if len(action.rest) > _A_FEW else 3
    return (2 if slight else WEIGHTY) + aimed


def is_an_act(action: Clause, situation: Situation) -> bool:
    """Whether an unknown first word is surely a verb."""
    subjects = _SUBJECTS | set(tokens(situation.you))
    state = {"am", "are", "is", "have", "has"} & set(action.lead_in) and "to" not in action.lead_in
    acts = not state or action.verb.endswith("ing")
    commanded = action.words[1:2] in (("the",), ("my",), ("a",), ("his",), ("her",))
    acts &= not action.verb.endswith("ed") and not vocabulary().is_a(action.verb, "STATE", "IDLE")
    return bool(action.verb) and acts and (commanded or not subjects.isdisjoint(action.lead_in))


def attempt(action: Clause, situation: Situation) -> FreeAction | None:
    """The clause as an action for the GM to rule on, if it is the GM's to rule on."""
    name = sense_of(action, situation)
    sense, entity = vocabulary().senses.get(name), situation.entity(action.object)

    def free(sense: str, lead: str, rest: str) -> FreeAction:
        return FreeAction(sense, tokens(rest), f"{lead} {rest}".strip())

    whom = entity if entity and entity.alive else situation.addressed
    if name in ("pay", "bribe") and whom:
        return FreeAction("bribe", tokens(whom.name), f"give {whom.name} a coin")
    if name == "eat" and entity and not entity.alive:
        return free("taste", "try to taste", entity.name)
    if name == "drop" and action.object and not entity:
        return free("throw", "try to toss", situation.spelt_out(action.rest))
    if name == "attack" and entity and entity.kind is EntityKind.THING:
        return free("force", "try to batter", entity.name)
    if not action.verb or (sense and not (sense.manner or sense.cannot)):
        return None
    objects = situation.spelt_out(_objects(action))
    if name == "talk" and action.direct and not action.spoken:  # "ask the boy the way"
        return free(name, "talk to", objects)
    if sense and sense.verb in free_actions.VERBS and sense.verb != "try":
        return free(name, sense.verb, objects)
    command = f"try to {action.verb} {situation.spelt_out(action.words[1:])}".strip()
    return FreeAction(name or "other", tokens(situation.spelt_out(action.rest)), command)


def _objects(action: Clause) -> Sequence[str]:
    """With "for" or "about" kept, since "search traps" is not "search for traps"."""
    kept = [word for word in action.idiom[-1:] if word in ("for", "about", "under", "behind")]
    loose = action.found.loose if action.found else ()
    return [*loose, *kept, *action.after]


def look(action: Clause, line: Sequence[str], situation: Situation) -> Parsed:
    if entity := situation.entity(action.object) or situation.entity(
        action.content or line[: -len(action.words)]
    ):
        return View.at(entity)
    words = [w for w in action.object if not vocabulary().is_a(w, "PLACE") and w not in PRONOUNS]
    me = action.after[-1:] in (("me",), ("myself",), ("self",))
    return View(f"look at {' '.join(words[:4] or ['me'])}" if words or me else "look")


def refusal(action: Clause, line: str, situation: Situation) -> Refusal:
    name, question = sense_of(action, situation), situation.question
    if not name or vocabulary().senses[name].shows:
        return NotUnderstood(
            f"I can't make a move of {excerpt(line)}. Say it another way, or pick one:"
        )
    verb = vocabulary().senses[name].verb
    verb = name if verb == "try" else verb
    understood = f"{verb} {situation.spelt_out(_objects(action))}".strip()
    entity, absent = situation.entity(action.object), excerpt(" ".join(action.object))
    if verb == "attack" and entity and not situation.fighting:
        return Refusal(_no_quarrel(entity), understood)
    if situation.closed and not question.busy:
        return Refusal("First answer the question:", understood, show_menu=True)
    if question.busy and not any(offer.verb == verb for offer in question.offers):
        return Refusal(f"{question.busy} You can:", understood, show_menu=True)
    reasons = {
        "attack": "There is nothing here to fight.",
        "flee": "Nothing is after you.",
        "go": "There is no going that way from here.",
        "cast": "None of you can cast spells.",
        "buy": f"Nobody here sells {absent}." if action.object else "Nothing is for sale here.",
        "sell": "Nobody here is buying.",
        "drop": "You may yet need it. To be rid of it all the same, type: remove item NAME.",
        "aid": "Nobody needs your aid just now.",
        "pass": "Nothing is waiting on a yes or a no.",
        "accept": "Nothing is waiting on a yes or a no.",
    }
    if name == "leave" and not action.object:
        return Refusal("You are not talking to anybody. To stop playing, type quit.", understood)
    lacking = f"There is no {absent} here to {verb}."
    reason = reasons.get(verb) or (lacking if action.object else f"You cannot {verb} here and now.")
    if action.object and not entity and verb in ("attack", "drop"):
        reason = lacking
    return Refusal(f"{reason} You can:", understood, show_menu=True)


def _no_quarrel(entity: Nameable) -> str:
    if entity.kind is EntityKind.ALLY:
        return f"{entity.name} is on your side."
    return f"{capital(entity.name)} has offered you no fight, and you have no cause for one."
