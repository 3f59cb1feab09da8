"""Guessing which of the choices a line means."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from solo_gm.core.actions import ActionKind
from solo_gm.core.english import plural
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import Shown
from solo_gm.core.text import ORDINALS
from solo_gm.core.words import meaningful, tokens
from solo_gm.datafiles.messages import say
from solo_gm.parser.line import TypedLine
from solo_gm.parser.match import arguments, evidence, paraphrases
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.match.matching import Match, VerbMatch, best_matches, overreaches
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.plans import ideas
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import PRONOUNS
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.syntax.implied import implied
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.parser.weighing import NEVER, Clues, Guess

KIND = "offer"
# To call on a companion while making one of these is only to bring them along.
_AS_A_PARTY = (ActionKind.GO, ActionKind.DEED, ActionKind.USE, ActionKind.EAT, ActionKind.ACCEPT)


def is_a_deed(line: TypedLine) -> bool:
    """Whether the line has the very verb of one of the adventure's deeds, and names it."""
    deeds = [each for each in line.situation.candidates if each.verb == "try"]
    found = best_matches(line.meant, deeds, line.situation)
    return any(each.verb is VerbMatch.SAME and each.hits >= POINTED for each in found)


def guesses(line: TypedLine) -> Iterator[Guess]:
    situation, alike = line.situation, paraphrases.likeness(line.affirmed, line.situation)
    asked = [implied("ask", line.said[-1].gist)] if line.enquires else []
    clauses = [*line.meant, *asked] or [Clause(tuple(line.words))]
    found = best_matches(clauses, list(_possible(line)), situation)
    denied = best_matches(line.negated, situation.candidates, situation)
    refused = {e.candidate for e in denied if e.whole or (e.hits >= POINTED and not e.clause.found)}
    refused -= {each.candidate for each in found if each.whole and each.clause not in asked}
    found = [each for each in found if each.candidate not in refused]
    best = list({each.candidate: each for each in reversed(found)}.values())[::-1]
    whole = [each for each in found if each.hits >= POINTED and each.whole]
    starts = [e.clause.position for e in best if e in whole and e.verb is VerbMatch.SAME]
    for match in best:
        candidate, enquiry = match.candidate, match.clause in asked
        likeness = alike[candidate]
        named = match.hits or likeness["has a word"]
        # To buy nothing in particular is to visit the shop.
        if not (candidate.listed or named or (match.verb and candidate.verb != "buy")):
            continue
        if match in whole and any(0 <= at < match.clause.position for at in starts):
            continue  # of two moves, the first is played
        clues = likeness | _clues(match, line, enquiry) | ideas.agreement(candidate, line)
        clues |= _against_the_rest(match, best, alike)
        clues["no evidence"] = not (named or (match.verb and not enquiry))
        clues["its rival is refused"] = any(each.listed for each in refused)
        # To ask about a job is not to take it.
        pitch = candidate.verb == "begin" and likeness["covers"] > evidence.MOST
        pitch &= line.enquires and likeness["in label"] > 1
        pitch &= not (line.called or line.said[-1].polite)
        own = ideas.has_particulars(candidate, clues, line)
        clues["just offered"] = bool(named or candidate.kind is ActionKind.ACCEPT) and _was_offered(
            candidate, line
        )
        talk = (candidate.topic or candidate.wording.lead == "ask") and not candidate.costly
        yield Guess(
            (KIND, f"offer {'topic' if candidate.topic else candidate.kind or 'blocked'}"),
            clues,
            partial(_read, match, whole, line),
            NEVER if own else evidence.needs(match, clues, line),
            offered=partial(_offered, match, line),
            proposed=partial(ideas.as_a_ruling, candidate, line, own),
            plain=pitch or evidence.is_plain(match, clues, line),
            clear=not own and evidence.is_clear(match, clues, line),
            only_talk=talk and len(candidate.offers) == 1 and line.enquires and bool(named),
            choice=candidate.stem,
            question=say("parser.take_the_job") if pitch else evidence.confirmation(match, line),
        )


def _was_offered(candidate: Candidate, line: TypedLine) -> bool:
    """Whether the GM has just asked if the choice was meant."""
    asked = line.situation.doubt.readings if line.situation.doubt else []
    actions = [each.action for each in asked if isinstance(each, Reading)]
    return any(offer.action in actions for offer in candidate.offers)


def _against_the_rest(
    match: Match, best: Sequence[Match], alike: Mapping[Candidate, Clues]
) -> Clues:
    peers = [e for e in best if e.candidate.kind is match.candidate.kind and e is not match]
    exact = (e for e in best if e.verb is VerbMatch.SAME > match.verb and e.whole)
    words = alike[match.candidate]["words"]
    return {
        "behind the best": min(best[0].score - match.score, 20) / 20,
        "outdone": any(each.hits >= match.hits for each in exact),
        "outnamed": any(each.hits > match.hits and each.verb >= match.verb for each in peers),
        "outworded": any(alike[each.candidate]["words"] > words for each in best),
        "only of its kind": not any(each.candidate.listed for each in peers),
        "the only one worded": words > 0 and not any(alike[e.candidate]["words"] for e in peers),
    }


def _possible(line: TypedLine) -> Iterator[Candidate]:
    """The choices, less those that the line rules out whatever else it says."""
    situation, words = line.situation, line.words
    every, you = situation.candidates, tokens(situation.you)[:1]
    jobs = [each for each in every if each.verb == "begin"]
    nth = words[words.index("job") - 1] if "job" in words else ""
    fuller = {each.verb for each in every if each.offers and each.noun and not each.counted}
    foe = situation.entity([word for word in words if word not in situation.allies])
    names_a_foe = foe is not None and foe.kind is EntityKind.FOE
    merciful = "spare" in line.main.senses and any(
        each.offers and each.kind is ActionKind.SPARE for each in every
    )
    deeds = (each for each in every if each.kind is ActionKind.DEED and each.listed)
    spends = vocabulary().any_is_a(words, "SPENDABLE") and any(
        arguments.names_its_means(each, words) for each in deeds
    )
    singly = [each for each in every if each.verb == "free" and each.offers and not each.listed]
    together = any(_means_all(each, words) for each in singly) or all(
        each.wording.words.isdisjoint(set(meaningful(words)) - {"free"}) for each in singly
    )
    for each in every:
        if each.verb == "free" and singly and each.offers and each.listed != together:
            continue
        if spends and each.kind is ActionKind.ORDER and not situation.fighting:
            continue  # "I want Lark to use Ki" is how the deed is done, and no standing order
        if each in jobs and nth in ORDINALS and ORDINALS.index(nth) != jobs.index(each):
            continue
        if each.offers and not (each.noun or each.listed) and each.verb in fuller:
            continue  # a bare "eat" is only another name for "eat a Provision"
        anothers = each.verb == "pay" and not situation.allies.isdisjoint(tokens(each.noun))
        if anothers and "my" in words and situation.allies.isdisjoint(words):
            continue  # "my debt" is not a companion's
        if merciful and "spare" not in each.wording.senses and "attack" in each.wording.senses:
            continue  # "take him alive" is not "take him out"
        ordered = each.kind is ActionKind.ORDER and each.offers[0].action.means
        if ordered and not (names_a_foe and situation.allies.intersection(words)):
            continue  # an order to attack must say who, and whom
        if source := set(tokens(each.noun.partition(" from ")[2]) if each.verb == "give" else ()):
            said = [you[0] if word in ("me", "myself") else word for word in words]
            after = said[said.index("from") + 1 :][:2] if "from" in said else []
            if source.isdisjoint(after) if after else not source.isdisjoint(said[1:]):
                continue  # it means "A from B", and this is "B from A"
        yield each


def _means_all(one: Candidate, words: Sequence[str]) -> bool:
    """Whether the line speaks of several, as "them" or "the footpads" does, and not of this one."""
    return not {"them", "both", "all", plural(one.noun.split()[-1])}.isdisjoint(words)


def _clues(match: Match, line: TypedLine, asked: bool) -> Clues:
    candidate, clause, situation, words = match.candidate, match.clause, line.situation, line.words
    left, offers = _unexplained(words, match), candidate.offers
    waiting = situation.doubt.stem if situation.doubt else ""
    as_last = f"{waiting or situation.last} ".startswith(f"{candidate.stem} ")
    amount = situation.grammar.amount(words, 99, line.sense) if candidate.counted else None
    verb, named = match.verb.name.lower(), match.hits >= POINTED
    if match.verb and (asked or (clause.hedged and any(each.asks for each in line.said))):
        verb = "only asked" if asked else "in a question"
    return {
        f"verb {verb}": True,
        f"verb {verb}, named": named,
        f"verb {verb}, nothing left": not left,
        "naming": min(match.hits, 3 * POINTED) / POINTED,
        "named": named,
        "named twice": match.hits >= 2 * POINTED,
        "whole": match.whole and not asked,
        "nothing left": not left and bool(match.verb or match.hits),
        "left over": min(len(left), 4) / 4,
        "stray": match.stray,
        "elsewhere": match.elsewhere,
        "overreaches": overreaches(match),
        "other verb": bool(clause.found) and not match.verb,
        "named alone": named and not clause.verb,
        "by a buried verb": clause.buried and bool(match.verb),
        "by a side clause": clause is not line.main and bool(match.verb) and clause.position >= 0,
        "only looks": clause.senses[:1] == ("look",) and match.verb < VerbMatch.AKA,
        "listed": candidate.listed,
        "hidden": all(each.shown is Shown.NOWHERE for each in offers),
        "parting": candidate.kind is ActionKind.LEAVE and line.departs,
        "as last": as_last and not match.hits and candidate.kind is ActionKind.ATTACK,
        "as last, but other": as_last and "other" in words,
        "amount given": amount is not None,
        "amount lacking": candidate.counted and amount is None,
        "means named": arguments.names_its_means(candidate, words),
        "means hinted": bool(arguments.hinted(offers, words)),
        "says who": candidate.kind is ActionKind.ORDER and not situation.allies.isdisjoint(words),
        "called on another": _calls_on_another(candidate, line),
    }


def _calls_on_another(candidate: Candidate, line: TypedLine) -> bool:
    """Whether the line calls somebody by name whom the choice has nothing to do with."""
    whom, told = line.called, candidate.wording
    if whom is None or (whom is line.situation.addressed and not line.situation.fighting):
        return False
    if line.situation.talking and whom.own_words.isdisjoint(line.words):
        return False  # "my good woman" is whoever is being talked to
    together = candidate.kind in _AS_A_PARTY and not candidate.topic
    if (
        together
        and whom.kind is EntityKind.ALLY
        and (line.situation.closed or not line.situation.fighting)
    ):
        return False
    theirs = any(whom.id == e.action.target or whom.name == e.spender for e in candidate.offers)
    return not theirs and whom.words.isdisjoint(told.words | told.aka)


def _unexplained(words: Sequence[str], found: Match) -> list[str]:
    """The telling words of the line that the offer does not account for."""
    book, told, clause = vocabulary(), found.candidate.wording, found.clause
    known = told.words | told.aka | told.leads | told.kindred | told.said | PRONOUNS
    known |= {*clause.lead_in, *([clause.verb, *clause.idiom] if found.verb else [])}
    known |= {word for word in words if found.candidate.priced and book.is_a(word, "MONEY")}
    left = [word for word in meaningful(words) if known.isdisjoint(book.forms(word))]
    return [w for w in left if not (w.isdecimal() or book.is_a(w, "IDLE", "SPENDABLE", "AMOUNT"))]


def _read(match: Match, whole: Sequence[Match], line: TypedLine) -> Reading:
    candidate, clause, situation = match.candidate, match.clause, line.situation
    if candidate.reason:
        raise Refusal(candidate.reason, " ".join([candidate.verb, *clause.rest[:6]]))
    again = "again" in line.words and situation.grammar.amount(line.words, 99) is None
    before = (each for each in candidate.offers if again and each.command == situation.last)
    chosen = next(before, None) or arguments.settle(candidate, line.words, _sense(match, line))
    # A second move in the line, as in "take the sword and the cheese", is left for later.
    listing = "and" in clause.rest and candidate.verb in ("take", "buy")
    later = (
        each.candidate.stem
        for each in whole
        if each.candidate is not candidate and each.candidate.offers
        if each.clause.position > clause.position >= 0 or (listing and each.clause is clause)
    )
    return Reading.of(chosen, next(later, ""))


def _offered(match: Match, line: TypedLine) -> Reading:
    """The choice as a reading to offer. It is a whole command where the line says enough."""
    candidate = match.candidate
    if candidate.reason:
        raise Refusal(candidate.reason)
    try:
        return Reading.of(arguments.settle(candidate, line.words, _sense(match, line)))
    except Refusal:
        return Reading(candidate.offers[0].action, candidate.stem, incomplete=True)


def _sense(match: Match, line: TypedLine) -> str:
    senses = {sense for each in line.meant for sense in each.senses[:1]}
    guards = "defend" in senses and "attack" not in senses
    return "defend" if guards else "".join(match.clause.senses[:1])
