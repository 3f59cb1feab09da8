"""From the actions in a line to one of the choices, or to a question about which was meant."""

from collections.abc import Sequence

from solo_gm.core.actions import ActionKind
from solo_gm.core.english import plural
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import Offer, Shown
from solo_gm.core.text import ORDINALS
from solo_gm.core.words import matches_any_name, tokens, words_of
from solo_gm.parser.match import arguments, naming
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.match.matching import Match, VerbMatch, fit
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.readings import AskBack, Parsed, Reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.vocabulary import vocabulary

CLEAR_LEAD = 3  # points by which the best fit must beat the next
MOST_READINGS = 4


def fits(actions: Sequence[Clause], situation: Situation) -> list[Match]:
    """The best first."""
    found = [
        fit(action, aim, nearby, situation)
        for action in actions
        for nearby in [
            {w for each in actions if each.clause != action.clause for w in each.content}
        ]
        for aim in situation.aims
    ]
    return sorted(found, key=lambda each: (-each.score, each.action.clause))


def choose(found: Sequence[Match], words: Sequence[str], situation: Situation) -> Parsed | None:
    """None if nothing is sure."""
    # "Back to the shop" is not just any way back, if there is a shop to go to.
    named = {each.action for each in found if each.hits >= POINTED and each.verb and not each.stray}
    sure = [e for e in found if e.sure and not (e.hits < POINTED and e.spare and e.action in named)]
    if not sure:
        return None
    # Of two whole moves, the first is played.
    whole = [each for each in sure if each.hits >= POINTED and each.verb >= VerbMatch.SENSE]
    first = min(whole, key=lambda each: each.action.clause) if sure[0] in whole else sure[0]
    clause = [each for each in sure if each.action.clause == first.action.clause]
    # A choice that takes an amount is seldom on show, and must not lose by that alone.
    close = _distinct([e for e in clause if e.score + _is_a_sum(e) > clause[0].score - CLEAR_LEAD])
    best, *rivals = _by_place(clause, words, situation) or _narrowed(close, words, situation)
    if rivals and (instead := _instead(best, situation)):
        return Reading.of(instead)
    if rivals:
        raise which([best, *rivals], words, "Which do you mean?")
    chosen = _as_before(best, words, situation) or offer(best, words)
    if question := _second_thought(best, chosen, words, situation):
        raise AskBack(question, [Reading.of(chosen)], chosen.command)
    return Reading.of(chosen, _left(best, whole))


def _is_a_sum(found: Match) -> bool:
    return found.aim.counted and not found.aim.listed


def _as_before(found: Match, words: Sequence[str], situation: Situation) -> Offer | None:
    """The amount as last played, for a line such as "hit him again"."""
    if (
        "again" not in words
        or not found.aim.counted
        or situation.grammar.amount(words, 99) is not None
    ):
        return None
    return next((each for each in found.aim.offers if each.command == situation.last), None)


def _second_thought(found: Match, chosen: Offer, words: Sequence[str], situation: Situation) -> str:
    """What to ask first, where the choice is plain but the player may not want all of it."""
    action, aim = found.action, found.aim
    if action.senses[:1] == ("surrender",) and chosen.risk.chance is not None:
        return "The only way out of this fight is to run. Will you try?"
    if arguments.haggles(words, chosen):
        return "That is not the price. Will you pay it all the same?"
    literal = (found.verb is VerbMatch.SAME and found.hits >= POINTED) or "restart" in action.senses
    feels = action.lead_in[-1:] in (("am",), ("are",)) and not action.words[0].endswith("ing")
    wondered = (action.hedged or feels) and aim.costly and not situation.closed
    return "Shall I play it?" if wondered or (chosen.irreversible and not literal) else ""


def _left(best: Match, whole: Sequence[Match]) -> str:
    """A further move: in a later clause, or as in "take the sword and the cheese"."""
    listing = "and" in best.action.rest and best.aim.verb in ("take", "buy")
    for each in whole:
        later = each.action.clause > best.action.clause or (listing and each.action is best.action)
        if later and each.aim is not best.aim and each.aim.offers:
            return each.aim.stem
    return ""


def _instead(found: Match, situation: Situation) -> Offer | None:
    """To be off, with nowhere named, is to end the talk, and to shop is to visit the one shop."""
    verb = {"go": "leave", "buy": "visit", "visit": "visit"}.get(found.aim.verb)
    only = [aim for aim in situation.aims if aim.verb == verb and aim.listed]
    return (
        only[0].offers[0] if len(only) == 1 and (not found.hits or found.aim is only[0]) else None
    )


def _distinct(found: Sequence[Match]) -> list[Match]:
    return list({each.aim.stem: each for each in reversed(found)}.values())[::-1]


def _worth_naming(found: Sequence[Match]) -> list[Match]:
    """The legal ones, without a bare "eat" that is only another name for "eat a Provision"."""
    legal = [each for each in found if each.aim.offers]
    fuller = {each.aim.verb for each in legal if each.aim.noun and not each.aim.counted}
    return [e for e in legal if e.aim.noun or e.aim.listed or e.aim.verb not in fuller]


def _narrowed(close: list[Match], words: Sequence[str], situation: Situation) -> list[Match]:
    """What else in the line tells the choices apart."""
    legal = _worth_naming(close) or close[:1]
    named = [_named_by(each.aim, words, situation) for each in legal]
    legal = [each for each, count in zip(legal, named, strict=True) if count == max(named)]
    if len({each.aim.counted for each in legal}) > 1:
        amounts = {str(offer.action.amount) for each in legal for offer in each.aim.offers}
        counts = str(situation.grammar.amount(words, -1)) in amounts - {"None"}
        legal = [each for each in legal if each.aim.counted == counts]
    # What is on offer unlisted is often only another name for what is listed.
    legal = [
        each
        for each in legal
        if each.aim.offers[:1] and each.aim.offers[0].shown is not Shown.NOWHERE
    ] or legal
    if means := arguments.spent(
        words, [o for each in legal for o in each.aim.offers], situation.grammar
    ):
        offered = [
            e
            for e in legal
            if any(matches_any_name(means[0], words_of(o.manner)) for o in e.aim.offers)
        ]
        legal = offered or legal
    legal = [each for each in legal if _runs_the_same_way(each.aim, words, situation)] or legal
    return _by_the_last_line(legal, words, situation)


def _named_by(aim: Candidate, words: Sequence[str], situation: Situation) -> int:
    """By how many words. A place's own name counts for more than a word that is like it."""
    hits = [naming.hit(word, aim, situation) for word in set(words) - PRONOUNS]
    return sum((hit >= POINTED) + (aim.verb == "go" and hit > POINTED) for hit in hits)


def _by_place(found: list[Match], words: Sequence[str], situation: Situation) -> list[Match]:
    """ "The third job" is the third of the jobs, whatever its number."""
    jobs = [aim for aim in situation.aims if aim.verb == "begin"]
    placed = [job for job, place in zip(jobs, ORDINALS, strict=False) if place in words]
    counts = "job" in words and words[words.index("job") - 1] in ORDINALS
    return [each for each in found if counts and each.aim in placed][:1]


def _by_the_last_line(
    legal: list[Match], words: Sequence[str], situation: Situation
) -> list[Match]:
    asked = situation.doubt.stem if situation.doubt else ""
    last = [e for e in legal if f"{asked or situation.last} ".startswith(f"{e.aim.stem} ")]
    if "other" in words and len(legal) == 2 and last:
        return [each for each in legal if each not in last]
    if default := situation.grammar.default_target(legal, last):
        return default
    return last if last and {"again", "keep", "same"} & set(words) else legal


def _runs_the_same_way(aim: Candidate, words: Sequence[str], situation: Situation) -> bool:
    """Of "A from B" and "B from A": with no "from" in the line, whoever is named is A."""
    source = set(tokens(aim.noun.partition(" from ")[2]))
    you = tokens(situation.you)
    said = [you[0] if word in ("me", "myself") and you else word for word in words]
    if "from" in said:
        return not source.isdisjoint(said[said.index("from") + 1 :][:2])
    return source.isdisjoint(said[1:])


def offer(found: Match, words: Sequence[str]) -> Offer:
    aim, action = found.aim, found.action
    if aim.reason:
        raise Refusal(aim.reason, " ".join([aim.verb, *action.rest[:6]]))
    return settle(aim, words, "".join(action.senses[:1]))


def settle(aim: Candidate, words: Sequence[str], sense: str = "") -> Offer:
    if aim.offers[0].action.amount is not None:
        return arguments.by_amount(aim, words, sense)
    return arguments.by_means(aim, words)


def which(found: Sequence[Match], words: Sequence[str], question: str, lead: str = "") -> AskBack:
    """Asks which was meant. A reading is a whole command where the line says enough."""
    readings = []
    for each in _distinct(_worth_naming(found))[:MOST_READINGS]:
        try:
            readings.append(Reading.of(offer(each, words)))
        except Refusal:
            readings.append(Reading(each.aim.offers[0].action, each.aim.stem, incomplete=True))
    verbs = {each.aim.verb for each in _distinct(_worth_naming(found))[:MOST_READINGS]}
    verb = verbs.pop() if len(verbs) == 1 else None
    return AskBack(
        question, readings, readings[0].command if len(readings) == 1 else verb, lead=lead
    )


def by_arguments(
    actions: Sequence[Clause], words: Sequence[str], situation: Situation
) -> Parsed | None:
    """A line that mostly says how, such as "with force" or "half of it"."""
    vague = not any(
        a.found and not a.buried and a.senses[0] not in ("use", "want", "begin") for a in actions
    )
    if reading := situation.grammar.read_verbless(words, vague, situation):
        return reading
    sums = [aim for aim in situation.aims if aim.counted and aim.listed and aim.verb == "pay"]
    paying = (
        vague or vocabulary().any_is_a(words, "MONEY") or any("give" in a.senses for a in actions)
    )
    if len(sums) == 1 and paying and situation.grammar.amount(words, 99) is not None:
        return Reading.of(settle(sums[0], words))
    cued = ["with", *words] if vague else words
    named = [aim for aim in situation.aims if _is_named_by_means(aim, words, cued, vague)]
    named = [aim for aim in named if aim.listed] or named
    found = [fit(Clause(tuple(words)), aim, (), situation) for aim in named]
    found = [each for each in found if each.hits == max(other.hits for other in found)]
    if len(found) > 1:
        raise which(found, cued, "On which?")
    return Reading.of(settle(found[0].aim, cued)) if found else None


def _is_named_by_means(
    aim: Candidate, words: Sequence[str], cued: Sequence[str], vague: bool
) -> bool:
    """Whether the line picks out the choice by naming what it would spend."""
    sources = {word for offer in aim.offers for word in arguments.manner_words(offer.manner)}
    said = arguments.spent(cued, aim.offers, aim.grammar)
    if all(offer.manner or offer.kind is ActionKind.OPEN for offer in aim.offers):
        said += arguments.affirmed([*words, *arguments.without_spending(aim, words)])
    elif not vague:
        return False
    return any(word in sources or plural(word) in sources for word in said)
