"""What becomes of an action that fits no choice: a look, a ruling, or a reason why not."""

import re
from collections.abc import Sequence

from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital, excerpt
from solo_gm.core.words import tokens
from solo_gm.engine.entities import Entity, EntityKind
from solo_gm.engine.improvise import attempts
from solo_gm.parser.situation import PRONOUNS, NotUnderstood, Reading, Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.vocabulary import vocabulary

MOST_WORDS = 16  # of an attempt, as it goes in the journal
WEIGHTY = 4
_A_FEW = 5  # words
_SUBJECTS = {"i", "we", "she", "he", "they", "try", "attempt"}
# Said on the way to doing something, more often than for their own sake.
_FLOURISHES = (
    *("ready", "fume", "greet", "laugh", "thank", "think", "sit", "groom", "go", "shift", "back"),
)


def sense_of(action: Clause, situation: Situation) -> str:
    """Of a word with two senses, the one that suits what it is aimed at."""
    senses, sight = action.senses, situation.sight(action.object)
    if senses[:1] == ("attack",) and senses[1:]:
        foe = sight.alive if sight else situation.fighting and not action.object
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
    aimed = situation.sight([word for word in action.object if word not in PRONOUNS]) is not None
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


def attempt(action: Clause, situation: Situation) -> str:
    """The command by which the GM rules on it; nothing, if it is not the GM's to rule on."""
    name = sense_of(action, situation)
    sense = vocabulary().senses.get(name)
    sight = situation.sight(action.object)
    if name in ("pay", "bribe") and (
        whom := sight if sight and sight.alive else situation.addressed
    ):
        return f"give {whom.name} a coin"
    if name == "eat" and sight and not sight.alive:
        return f"try to taste {sight.name}"
    if name == "drop" and action.object and not sight:
        return f"try to toss {spelt_out(action.rest, situation)}"
    if name == "attack" and sight and sight.sort is EntityKind.THING:
        return f"try to batter {sight.name}"
    if not action.verb or (sense and not (sense.manner or sense.cannot)):
        return ""
    if name == "talk" and action.direct and not action.spoken:  # "ask the boy the way"
        return f"talk to {spelt_out(_objects(action), situation)}"
    if sense and sense.verb in attempts.VERBS and sense.verb != "try":
        return f"{sense.verb} {spelt_out(_objects(action), situation)}".strip()
    return f"try to {action.verb} {spelt_out(action.words[1:], situation)}".strip()


def _objects(action: Clause) -> Sequence[str]:
    """With "for" or "about" kept, since "search traps" is not "search for traps"."""
    kept = [word for word in action.idiom[-1:] if word in ("for", "about", "under", "behind")]
    loose = action.found.loose if action.found else ()
    return [*loose, *kept, *action.after]


def spelt_out(words: Sequence[str], situation: Situation) -> str:
    """Names get their capitals back, and a lone pronoun its noun."""
    words = list(words[:MOST_WORDS])
    names = re.findall(r"[^\W_]+", " ".join(each.name for each in situation.sights))
    capitals = {word.casefold(): word for word in names if word.istitle()} | {"i": "I"}
    for at, word in enumerate(words):
        alone = word != "her" or words[at + 1 : at + 2] in ([], ["a"], ["the"], ["to"], ["for"])
        if word in ("it", "him", "her", "them") and alone and (sight := situation.sight([word])):
            words[at] = sight.name
            break
    return " ".join(capitals.get(word, word) for word in words)


def look(action: Clause, line: Sequence[str], situation: Situation) -> Reading:
    if sight := situation.sight(action.object) or situation.sight(
        action.content or line[: -len(action.words)]
    ):
        return Reading(f"look at {sight.name}", shows=True)
    words = [w for w in action.object if not vocabulary().is_a(w, "PLACE") and w not in PRONOUNS]
    me = action.after[-1:] in (("me",), ("myself",), ("self",))
    return Reading(f"look at {' '.join(words[:4] or ['me'])}" if words or me else "look", True)


def refusal(action: Clause, line: str, situation: Situation) -> Refusal:
    name, question = sense_of(action, situation), situation.question
    if not name or vocabulary().senses[name].shows:
        return NotUnderstood(
            f"I can't make a move of {excerpt(line)}. Say it another way, or pick one:"
        )
    verb = vocabulary().senses[name].verb
    verb = name if verb == "try" else verb
    understood = f"{verb} {spelt_out(_objects(action), situation)}".strip()
    sight, absent = situation.sight(action.object), excerpt(" ".join(action.object))
    if verb == "attack" and sight and not situation.fighting:
        return Refusal(_no_quarrel(sight), understood)
    if situation.closed and not question.busy:
        return Refusal("First answer the question:", understood)
    if question.busy and not any(offer.verb == verb for offer in question.offers):
        return Refusal(f"{question.busy} You can:", understood)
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
    if action.object and not sight and verb in ("attack", "drop"):
        reason = lacking
    return Refusal(f"{reason} You can:", understood)


def _no_quarrel(sight: Entity) -> str:
    if sight.sort is EntityKind.ALLY:
        return f"{sight.name} is on your side."
    return f"{capital(sight.name)} has offered you no fight, and you have no cause for one."
