"""Picks one choice from a line's matches, or asks which was meant."""

from collections.abc import Sequence

from solo_gm.core.actions import ActionKind
from solo_gm.core.english import plural
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import Offer, Shown
from solo_gm.core.text import ORDINALS
from solo_gm.core.words import matches_any_name, tokens, words_of
from solo_gm.datafiles.messages import say
from solo_gm.parser.match import arguments, evidence, naming
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.match.matching import Match, VerbMatch, match_clause
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.readings import AskBack, Parsed, Reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.vocabulary import vocabulary

CLEAR_LEAD = 3  # points by which the best match must beat the next
MOST_READINGS = 3


def best_matches(clauses: Sequence[Clause], situation: Situation) -> list[Match]:
    """Every clause matched against every candidate, the best first."""
    found = [
        match_clause(clause, candidate, nearby, situation)
        for clause in clauses
        for nearby in [
            {w for each in clauses if each.position != clause.position for w in each.content}
        ]
        for candidate in situation.candidates
    ]
    return sorted(found, key=lambda each: (-each.score, each.clause.position))


def choose(found: Sequence[Match], words: Sequence[str], situation: Situation) -> Parsed | None:
    """The reading of the best sure match, or None if none is sure. May ask back."""
    # "Back to the shop" is not just any way back, if there is a shop to go to.
    named = {each.clause for each in found if each.hits >= POINTED and each.verb and not each.stray}
    sure = [e for e in found if e.sure and not (e.hits < POINTED and e.spare and e.clause in named)]
    if not sure:
        return None
    # Of two whole moves, the first is played.
    whole = [each for each in sure if each.hits >= POINTED and each.verb >= VerbMatch.SENSE]
    first = min(whole, key=lambda each: each.clause.position) if sure[0] in whole else sure[0]
    same_clause = [each for each in sure if each.clause.position == first.clause.position]
    # A choice that takes an amount is seldom on show, and must not lose by that alone.
    close = _distinct(
        [e for e in same_clause if e.score + _is_a_sum(e) > same_clause[0].score - CLEAR_LEAD]
    )
    best, *rivals = _by_place(same_clause, words, situation) or _narrowed(close, words, situation)
    if rivals and (instead := _instead(best, situation)):
        return Reading.of(instead)
    if rivals:
        raise which([best, *rivals], words, say("parser.which"))
    chosen = _as_before(best, words, situation) or offer(best, words)
    if question := _confirmation(best, chosen, words, situation):
        raise AskBack(question, [Reading.of(chosen)], chosen.command)
    if not evidence.is_enough(words, best, situation):
        others = [each for each in found if each.plausible and each.hits >= POINTED]
        raise which([best, *others], words, say("parser.do_you_mean"))
    return Reading.of(chosen, _further_move(best, whole))


def _is_a_sum(found: Match) -> bool:
    return found.candidate.counted and not found.candidate.listed


def _as_before(found: Match, words: Sequence[str], situation: Situation) -> Offer | None:
    """The offer with the amount last played, for a line such as "hit him again"."""
    if (
        "again" not in words
        or not found.candidate.counted
        or situation.grammar.amount(words, 99) is not None
    ):
        return None
    return next((each for each in found.candidate.offers if each.command == situation.last), None)


def _confirmation(found: Match, chosen: Offer, words: Sequence[str], situation: Situation) -> str:
    """The question to ask before playing the offer, or "" to play it at once."""
    clause, candidate = found.clause, found.candidate
    if arguments.haggles(words, chosen):
        return say("parser.confirm_price")
    literal = (found.verb is VerbMatch.SAME and found.hits >= POINTED) or "restart" in clause.senses
    feels = clause.lead_in[-1:] in (("am",), ("are",)) and not clause.words[0].endswith("ing")
    wondered = (clause.hedged or feels) and candidate.costly and not situation.closed
    return say("parser.confirm") if wondered or (chosen.irreversible and not literal) else ""


def _further_move(best: Match, whole: Sequence[Match]) -> str:
    """The command for a second move in the line, as in "take the sword and the cheese"."""
    listing = "and" in best.clause.rest and best.candidate.verb in ("take", "buy")
    for each in whole:
        later = each.clause.position > best.clause.position or (
            listing and each.clause is best.clause
        )
        if later and each.candidate is not best.candidate and each.candidate.offers:
            return each.candidate.stem
    return ""


def _instead(found: Match, situation: Situation) -> Offer | None:
    """The offer meant by a vague line: to go ends the talk, and to shop visits the only shop."""
    verb = {"go": "leave", "buy": "visit", "visit": "visit"}.get(found.candidate.verb)
    only = [
        candidate
        for candidate in situation.candidates
        if candidate.verb == verb and candidate.listed
    ]
    return (
        only[0].offers[0]
        if len(only) == 1 and (not found.hits or found.candidate is only[0])
        else None
    )


def _distinct(found: Sequence[Match]) -> list[Match]:
    return list({each.candidate.stem: each for each in reversed(found)}.values())[::-1]


def _worth_naming(found: Sequence[Match]) -> list[Match]:
    """The legal matches, without a bare "eat" that is only another name for "eat a Provision"."""
    legal = [each for each in found if each.candidate.offers]
    fuller = {
        each.candidate.verb for each in legal if each.candidate.noun and not each.candidate.counted
    }
    return [
        e for e in legal if e.candidate.noun or e.candidate.listed or e.candidate.verb not in fuller
    ]


def _narrowed(close: list[Match], words: Sequence[str], situation: Situation) -> list[Match]:
    """The close matches, narrowed by whatever else in the line tells them apart."""
    legal = _worth_naming(close) or close[:1]
    named = [_named_by(each.candidate, words, situation) for each in legal]
    legal = [each for each, count in zip(legal, named, strict=True) if count == max(named)]
    if len({each.candidate.counted for each in legal}) > 1:
        amounts = {str(offer.action.amount) for each in legal for offer in each.candidate.offers}
        counts = str(situation.grammar.amount(words, -1)) in amounts - {"None"}
        legal = [each for each in legal if each.candidate.counted == counts]
    # What is on offer unlisted is often only another name for what is listed.
    legal = [
        each
        for each in legal
        if each.candidate.offers[:1] and each.candidate.offers[0].shown is not Shown.NOWHERE
    ] or legal
    if means := arguments.spent(
        words, [o for each in legal for o in each.candidate.offers], situation.grammar
    ):
        offered = [
            e
            for e in legal
            if any(matches_any_name(means[0], words_of(o.manner)) for o in e.candidate.offers)
        ]
        legal = offered or legal
    legal = [
        each for each in legal if _runs_the_same_way(each.candidate, words, situation)
    ] or legal
    return _by_the_last_line(legal, words, situation)


def _named_by(candidate: Candidate, words: Sequence[str], situation: Situation) -> int:
    """How many of the words name the candidate. A place's own name counts twice."""
    hits = [naming.hit(word, candidate, situation) for word in set(words) - PRONOUNS]
    return sum((hit >= POINTED) + (candidate.verb == "go" and hit > POINTED) for hit in hits)


def _by_place(found: list[Match], words: Sequence[str], situation: Situation) -> list[Match]:
    """The job named by its place among the jobs, as in "the third job", whatever its number."""
    jobs = [candidate for candidate in situation.candidates if candidate.verb == "begin"]
    placed = [job for job, place in zip(jobs, ORDINALS, strict=False) if place in words]
    counts = "job" in words and words[words.index("job") - 1] in ORDINALS
    return [each for each in found if counts and each.candidate in placed][:1]


def _by_the_last_line(
    legal: list[Match], words: Sequence[str], situation: Situation
) -> list[Match]:
    asked = situation.doubt.stem if situation.doubt else ""
    last = [e for e in legal if f"{asked or situation.last} ".startswith(f"{e.candidate.stem} ")]
    if "other" in words and len(legal) == 2 and last:
        return [each for each in legal if each not in last]
    if default := situation.grammar.default_target(legal, last):
        return default
    return last if last and {"again", "keep", "same"} & set(words) else legal


def _runs_the_same_way(candidate: Candidate, words: Sequence[str], situation: Situation) -> bool:
    """Whether the line means "A from B" and not "B from A".

    With no "from", whoever is named is A.
    """
    source = set(tokens(candidate.noun.partition(" from ")[2]))
    you = tokens(situation.you)
    said = [you[0] if word in ("me", "myself") and you else word for word in words]
    if "from" in said:
        return not source.isdisjoint(said[said.index("from") + 1 :][:2])
    return source.isdisjoint(said[1:])


def offer(found: Match, words: Sequence[str]) -> Offer:
    candidate, clause = found.candidate, found.clause
    if candidate.reason:
        raise Refusal(candidate.reason, " ".join([candidate.verb, *clause.rest[:6]]))
    return settle(candidate, words, "".join(clause.senses[:1]))


def settle(candidate: Candidate, words: Sequence[str], sense: str = "") -> Offer:
    if candidate.offers[0].action.amount is not None:
        return arguments.by_amount(candidate, words, sense)
    return arguments.by_means(candidate, words)


def reading_of(candidate: Candidate, words: Sequence[str], sense: str = "") -> Reading:
    """The candidate as a reading to offer. It is a whole command where the line says enough."""
    try:
        return Reading.of(settle(candidate, words, sense))
    except Refusal:
        return Reading(candidate.offers[0].action, candidate.stem, incomplete=True)


def which(found: Sequence[Match], words: Sequence[str], question: str, lead: str = "") -> AskBack:
    """Asks which was meant."""
    offered = _distinct(_worth_naming(found))[:MOST_READINGS]
    readings = [
        reading_of(each.candidate, words, "".join(each.clause.senses[:1])) for each in offered
    ]
    verbs = {each.candidate.verb for each in offered}
    verb = verbs.pop() if len(verbs) == 1 else None
    return AskBack(
        question, readings, readings[0].command if len(readings) == 1 else verb, lead=lead
    )


def by_arguments(
    clauses: Sequence[Clause], words: Sequence[str], situation: Situation
) -> Parsed | None:
    """Reads a line that gives mostly arguments, such as "with force" or "half of it"."""
    vague = not any(
        a.found and not a.buried and a.senses[0] not in ("use", "want", "begin") for a in clauses
    )
    if reading := situation.grammar.read_verbless(words, vague, situation):
        return reading
    sums = [
        candidate
        for candidate in situation.candidates
        if candidate.counted and candidate.listed and candidate.verb == "pay"
    ]
    paying = (
        vague or vocabulary().any_is_a(words, "MONEY") or any("give" in a.senses for a in clauses)
    )
    if len(sums) == 1 and paying and situation.grammar.amount(words, 99) is not None:
        return Reading.of(settle(sums[0], words))
    cued = ["with", *words] if vague else words
    named = [
        candidate
        for candidate in situation.candidates
        if _is_named_by_means(candidate, words, cued, vague)
    ]
    named = [candidate for candidate in named if candidate.listed] or named
    found = [match_clause(Clause(tuple(words)), candidate, (), situation) for candidate in named]
    found = [each for each in found if each.hits == max(other.hits for other in found)]
    if len(found) > 1:
        raise which(found, cued, say("parser.on_which"))
    return Reading.of(settle(found[0].candidate, cued)) if found else None


def _is_named_by_means(
    candidate: Candidate, words: Sequence[str], cued: Sequence[str], vague: bool
) -> bool:
    """Whether the line picks out the choice by naming what it would spend."""
    sources = {word for offer in candidate.offers for word in arguments.manner_words(offer.manner)}
    said = arguments.spent(cued, candidate.offers, candidate.grammar)
    if all(offer.manner or offer.kind is ActionKind.OPEN for offer in candidate.offers):
        said += arguments.affirmed([*words, *arguments.without_spending(candidate, words)])
    elif not vague:
        return False
    return any(word in sources or plural(word) in sources for word in said)
