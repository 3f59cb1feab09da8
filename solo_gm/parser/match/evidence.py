"""How sure the GM must be to play a choice unasked. These rules hold whatever the weights say."""

from itertools import takewhile

from solo_gm.core.actions import ActionKind
from solo_gm.core.offers import Shown
from solo_gm.datafiles.messages import say
from solo_gm.parser import weighing
from solo_gm.parser.line import TypedLine
from solo_gm.parser.match import arguments
from solo_gm.parser.match.matching import Match, VerbMatch
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.syntax.sentences import WH
from solo_gm.parser.vocabulary import NEGATIONS, vocabulary
from solo_gm.parser.weighing import Clues

SOME, HALF, MOST = 0.27, 0.55, 0.72  # shares of a line's words
_AFTERTHOUGHTS = ("so", "where", "which", "that")
CLOSE = 0.15  # behind the best match, within which another is as good


def is_plain(match: Match, clues: Clues, line: TypedLine) -> bool:
    """Whether verb and object both agree, and the line has no other word and no better match."""
    candidate, clause = match.candidate, match.clause
    if line.spoken or line.said[-1].asks or any(each.shows for each in line.clauses[:1]):
        return False
    if clause.position < 0 or clause.buried or clues["overreaches"] or clues["outdone"]:
        return False
    reworded = clues["two words"] and not (clues["words left"] or clues["outworded"])
    if reworded and candidate.verb == "try" and match.verb >= VerbMatch.AKA and clues["named"]:
        return True  # its author gave it these words
    unpicked = not match.hits and (candidate.verb == "try" or candidate.topic)
    if match.verb is not VerbMatch.SAME and (unpicked or clause.senses[:1] == ("look",)):
        return False
    return bool(clues["whole"] and clues["nothing left"] and clues["behind the best"] < CLOSE)


def needs(match: Match, clues: Clues, line: TypedLine) -> float:
    """The chance of being meant at which the choice is played."""
    candidate = match.candidate
    if candidate.reason:
        return weighing.TO_SHOW
    if clues["no evidence"] and not (clues["amount given"] or clues["means named"]):
        return weighing.NEVER
    if candidate.hails and line.situation.talking and not (clues["named"] or clues["has a word"]):
        return weighing.NEVER  # a bow is to whoever is being talked to
    if clues["just offered"] and not (_is_in_doubt(match, clues, line) or line.enquires):
        return weighing.IF_PLAIN
    if clues["amount lacking"] and sum(each.shown is Shown.MENU for each in candidate.offers) > 1:
        return weighing.IF_PLAIN  # it can only ask how much
    picks = candidate.kind is ActionKind.CHOOSE and not (line.enquires or line.clues["has a not"])
    if picks and clues["in label"] and clues["the only one worded"] and not candidate.costly:
        return weighing.IF_PLAIN
    lone = not (clues["two words"] or line.enquires) and clues["words left"] > HALF
    if candidate.topic and (lone or not clues["has a word"]):
        return weighing.TO_BE_SURE
    matters = candidate.costly or candidate.moves or match.elsewhere or clues["overreaches"]
    guarded = matters and not candidate.topic
    if guarded and _is_in_doubt(match, clues, line):
        return weighing.NEVER
    if guarded and _is_a_guess(match, clues, line):
        sure = weighing.TO_BE_SURE if candidate.costly else weighing.TO_SPEND
        return sure if _stands_alone(match, clues, line) else weighing.NEVER
    if is_plain(match, clues, line) or (line.situation.fighting and clues["whole"]):
        return weighing.IF_PLAIN
    stage = line.situation.stage
    if guarded and candidate.kind is ActionKind.DEED and stage.challenge and not stage.obstacle:
        return weighing.TO_BE_SURE  # it is a decision, and the story turns on it
    return weighing.TO_SPEND if guarded and candidate.costly else weighing.TO_MOVE


def is_clear(match: Match, clues: Clues, line: TypedLine) -> bool:
    """Whether the line states something, names the choice, and has nothing against it."""
    candidate = match.candidate
    against = ("overreaches", "called on another", "elsewhere", "only looks", "outdone")
    if any(map(clues.get, against)) or line.enquires or line.main.hedged or line.situation.fighting:
        return False
    if not candidate.listed or candidate.provokes or any(e.irreversible for e in candidate.offers):
        return False
    narrated = line.clues["tells of another"]
    if narrated or line.clues["has a not"] or _is_in_doubt(match, clues, line):
        return False
    ours = line.clues["we lead"]
    if candidate.costly:
        return bool(clues["named"] and (ours or match.verb))
    if candidate.kind is ActionKind.LEAVE:
        return line.departs
    worded = clues["named"] or clues["two words"] or (ours and clues["has a word"])
    return bool(worded and (ours or match.verb or candidate.kind is ActionKind.GO))


def _is_in_doubt(match: Match, clues: Clues, line: TypedLine) -> bool:
    """Whether the line only asks about the move, or has a word that could change its meaning."""
    candidate, clause, situation, last = (
        match.candidate,
        match.clause,
        line.situation,
        line.said[-1],
    )
    if line.said[1:] and last.words[0] in NEGATIONS and not last.words[2:]:
        return True  # as in "Withdraw? Never."
    wonders = last.asks and not line.spoken and candidate.wording.lead != "ask"
    if wonders and (situation.closed or (candidate.costly and clues["alike"] < MOST)):
        return True
    spends = candidate.offers and all(each.manner for each in candidate.offers)
    said = last.text.endswith("?") or (line.spoken and not (clues["named"] or clues["two words"]))
    if spends and said and not vocabulary().any_is_a(line.words, "SPENDABLE"):
        return True  # nothing is spent on a word that a speech only happens to have
    if candidate.kind is ActionKind.ACCEPT and _turns_from_the_ruling(clues, line):
        return True
    # What comes before the move, as in "No fighting: pay him", is no doubt about it.
    parts = [part for each in line.said for part in each.parts]
    start = next((at for at, part in enumerate(parts) if clause.words[0] in part), 0)
    words = [word for part in parts[0 if clause.hedged else start :] for word in part]
    # Nor is what it is for, or which one it is done to.
    words = [*words[:2], *takewhile(lambda word: word not in _AFTERTHOUGHTS, words[2:])]
    doubts = {word for word in words if vocabulary().is_a(word, "DOUBT")}
    if not (situation.fighting or line.spoken or situation.grammar.refuses_to_spend(words)):
        doubts |= NEGATIONS.intersection(words)
    doubts -= {"but"} if line.spoken else set()
    doubts -= candidate.wording.words | candidate.wording.said
    return bool(doubts) and not (last.polite or situation.closed)


def _turns_from_the_ruling(clues: Clues, line: TypedLine) -> bool:
    """Whether the line declines it, or answers a later question that was about something else."""
    doubt = line.situation.doubt
    moved_on = doubt is not None and not (doubt.aside or clues["just offered"])
    return moved_on or line.sense == "decline"


def _is_a_guess(match: Match, clues: Clues, line: TypedLine) -> bool:
    """Whether the verb or the object disagrees, and nothing else in the line makes up for it."""
    candidate, clause = match.candidate, match.clause
    worded = clues["two words"] and clues["covers"] > SOME
    given = clues["amount given"] or clues["means named"] or (worded and clues["alike"] >= HALF)
    narrated = clause.tells_of_another or (line.clues["tells of another"] and not clues["whole"])
    if clues["overreaches"] or clues["called on another"] or (narrated and candidate.provokes):
        return True
    by_name = not clause.found and clues["covers"] >= HALF and candidate.kind is not ActionKind.DEED
    least = VerbMatch.AKA if candidate.priced and clause.found else VerbMatch.KIN
    thin = match.verb < least and not (worded or by_name)
    another_word = clues["has a word"] and (match.verb < VerbMatch.SAME or candidate.verb == "go")
    stray = match.stray and not (clues["named"] or clues["two words"] or another_word)
    return not given and bool(thin or stray or narrated or (match.elsewhere and not worded))


def _stands_alone(match: Match, clues: Clues, line: TypedLine) -> bool:
    """Whether a sentence names this choice clearly, and lacks only a verb that agrees."""
    against = ("overreaches", "called on another", "elsewhere", "only looks", "outdone")
    candidate, words = match.candidate, {*line.words}
    orders = candidate.verb == "buy" and "will" in words and not words.isdisjoint(("take", "have"))
    pays = candidate.priced and (orders or line.clues["class MONEY"])
    # Nobody says a deed's own verb aloud, so in speech its other words must do.
    narrated = line.clues["tells of another"] and not (line.spoken or pays)
    if any(map(clues.get, against)) or line.enquires or narrated:
        return False
    if (candidate.priced and not pays) or (candidate.provokes and not line.clues["we lead"]):
        return False
    alone = clues["the only one worded"] or clues["two words"] or (pays and clues["in label"])
    named = clues["named"] and alone and (line.spoken or clues["two words"] or not match.stray)
    return bool(named and clues["listed"] and line.words[3:])


def confirmation(match: Match, line: TypedLine) -> str:
    """The question to ask before playing even a sure match, or ""."""
    clause, candidate = match.clause, match.candidate
    if not (candidate.offers and match.verb >= VerbMatch.SENSE) or line.said[-1].gist[0] in WH:
        return ""
    if arguments.haggles(line.words, candidate.offers[0]):
        return say("parser.confirm_price")
    literal = (match.verb is VerbMatch.SAME and match.hits >= POINTED) or "restart" in clause.senses
    feels = clause.lead_in[-1:] == ("am",) and not (clause.words[0].endswith("ing") or clause.idiom)
    wondered = (clause.hedged or feels) and candidate.costly and not line.situation.closed
    final = candidate.offers[0].irreversible and not literal
    return say("parser.confirm") if wondered or final else ""
