"""The arguments of a chosen offer: its amount, and what is spent on it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solo_gm.core.actions import ActionKind
from solo_gm.core.english import plural
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import Offer, Shown
from solo_gm.core.text import capital, listing
from solo_gm.core.words import matches_any_name, words_of
from solo_gm.datafiles.messages import say
from solo_gm.parser.grammar import ArgumentGrammar, as_digits
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.vocabulary import vocabulary

_OFFERED = re.compile(r"\b([0-9]{1,6}) (\w+)")
_NOTS = frozenset({"not", "never", "without", "except"})
_CUES = ("with", "using", "use", "uses", "spend", "spends", "spending", "burn", "burning", "plus")
_MORE_CUES = (
    *("via", "call", "calls", "channel", "channels", "invoke", "add", "by", "put", "trust"),
    *("trusting", "push", "pushing", "pray", "praying", "rely", "relying", "counting"),
)
_OWNERS = ("my", "our", "his", "her", "their", "your")
_BETWEEN = {
    "your",
    *("little", "sheer", "raw", "a", "my", "our", "his", "her", "their", "some", "one", "1"),
    *("point", "of", "on", "bit", "to", "brute", "pure", "all", "the", "for"),
}


def settle(candidate: Candidate, words: Sequence[str], sense: str = "") -> Offer:
    return by_amount(candidate, words, sense) if candidate.counted else by_means(candidate, words)


def names_its_means(candidate: Candidate, words: Sequence[str]) -> bool:
    """Whether the line names something that the choice can spend, or asks to spend nothing."""
    sources = manner_words(" ".join(offer.manner for offer in candidate.offers))
    if not sources:
        return False
    said = [
        *(w for w, then in pairwise([*affirmed(words), ""]) if w != "hard" or then == "way"),
        *without_spending(candidate, words),
    ]
    said += spent(words, candidate.offers, candidate.grammar)
    return any(word in sources or plural(word) in sources for word in said)


def hinted(offers: Sequence[Offer], words: Sequence[str]) -> list[Offer]:
    """The offers whose means the line has another word for, as "prayer" is for Orisons."""
    meant = set(vocabulary().meant_by(words))
    return [offer for offer in offers if not meant.isdisjoint(words_of(offer.manner))]


def by_amount(candidate: Candidate, words: Sequence[str], sense: str = "") -> Offer:
    amounts = [offer.action.amount or 0 for offer in candidate.offers]
    listed = [offer for offer in candidate.offers if offer.shown is Shown.MENU]
    # A half is of what the menu shows, though more could be had.
    most = max(offer.action.amount or 0 for offer in (listed if listed[2:] else candidate.offers))
    number = candidate.grammar.amount(words, most, sense)
    if number is None and len(listed) == 1:
        return listed[0]
    for offer in candidate.offers:
        if offer.action.amount == number:
            return offer
    if len(candidate.offers) == 1:
        raise AskBack(say("parser.do_you_mean"), [Reading.of(candidate.offers[0])], candidate.stem)
    what = candidate.grammar.amount_question(candidate.offers[0])
    raise AskBack(
        say("parser.type_an_amount", question=what, least=min(amounts), most=max(amounts)),
        [],
        candidate.stem if number is None else f"{candidate.stem} {number}",
        candidate.stem,
    )


def haggles(words: Sequence[str], offer: Offer) -> bool:
    """Whether the line offers less of something than the choice costs."""
    offered = _OFFERED.findall(" ".join(as_digits(words)))
    return any(
        int(number) < cost.amount and cost.resource in (unit, plural(unit))
        for cost in offer.cost
        for number, unit in offered
    )


def manner_words(text: str) -> set[str]:
    """The words that tell one way of doing a thing from another."""
    return set(words_of(text)) - {"way"}


def without_spending(candidate: Candidate, words: Sequence[str]) -> list[str]:
    """The words of the manner that spends nothing, if the line asks for that."""
    free = [offer.manner for offer in candidate.offers if not offer.action.spend]
    return sorted(manner_words(" ".join(free))) if candidate.grammar.refuses_to_spend(words) else []


def affirmed(words: Sequence[str]) -> list[str]:
    """The words, without those that come soon after a "not"."""
    return [w for at, w in enumerate(words) if _NOTS.isdisjoint(words[max(0, at - 3) : at])]


def spent(words: Sequence[str], offers: Sequence[Offer], grammar: ArgumentGrammar) -> list[str]:
    """The words that say to spend something: those after "with", "spend" and the like."""
    sources = set(words_of(" ".join(offer.manner for offer in offers)))
    found: list[str] = []
    cued = False
    for at, said in enumerate(words):
        meant = [each for each in vocabulary().meant_by([said]) if each in sources]
        word = meant[0] if len(meant) == 1 and vocabulary().is_a(meant[0], "SPENDABLE") else said
        if cued and (word in vocabulary().classes["SPENDABLE"] or matches_any_name(word, sources)):
            if grammar.is_a_resource(word, found, offers):
                found.append(word)
        elif word in (*_CUES, *_MORE_CUES):
            cued = _NOTS.isdisjoint(words[max(0, at - 2) : at])
        elif cued and words[at - 1] in _OWNERS and not sources.isdisjoint(words[at + 1 : at + 2]):
            continue  # as in "using my legal lore"
        elif word not in _BETWEEN and not (found and word == "and"):
            cued = False
    return found


def by_means(candidate: Candidate, words: Sequence[str]) -> Offer:
    """The offer that spends what the words ask to spend.

    A word of the deed's own, like the first in "sneak past", never spends a point.
    """
    asked, plain = (
        spent(words, candidate.offers, candidate.grammar),
        [o for o in candidate.offers if not o.manner and (o.kind is not ActionKind.OPEN)],
    )
    loose = [word for word in affirmed(words) if word not in candidate.wording.words]
    # "..., bluffing" names a skill outright, unless it is the deed's own verb.
    doing = (vocabulary().forms(w) for w in loose if w.endswith("ing") and w not in words[:3])
    asked += [f for forms in doing if candidate.wording.words.isdisjoint(forms) for f in forms[1:]]
    if "both" in words and plain and (asked or words[-1] == "both"):
        return max(candidate.offers, key=lambda offer: len(offer.manner))
    if not plain:  # something must be chosen, so any mention will do
        asked = without_spending(candidate, words) or asked + loose
    elif unmarked := candidate.grammar.unmarked_spend(loose):
        asked += unmarked
    elif (
        words[2:]
        and loose[-1:] == list(words[-1:])
        and not vocabulary().any_is_a(words[-3:], "SPENDABLE")
    ) or (len(words) < 5 and words[0] == candidate.verb):
        asked += [w for w in loose[-1:] if any(w in words_of(o.manner) for o in candidate.offers)]

    def named(offer: Offer) -> int:
        """How many of its sources are asked for, or -1 if it would spend any that is not."""
        sources = [manner_words(each) for each in offer.manner.split(" and ") if each]
        each = [any(matches_any_name(word, source) for word in asked) for source in sources]
        return len(each) if all(each) else -1

    best = max(
        (offer for offer in candidate.offers if (offer.kind is not ActionKind.OPEN)),
        key=named,
        default=candidate.offers[0],
    )
    unmet = [
        word
        for word in spent(words, candidate.offers, candidate.grammar)
        if not matches_any_name(word, words_of(best.manner))
    ]
    if unmet and not set(unmet) <= candidate.wording.words:
        raise Refusal(
            say("parser.cannot_spend", resources=listing(unmet)),
            f"{candidate.stem} with {listing(unmet)}",
        )
    rivals = [offer for offer in candidate.offers if offer.manner and named(offer) == named(best)]
    if (named(best) > 0 and len(rivals) == 1) or (plain and not best.manner):
        return best
    if opener := next(
        (offer for offer in candidate.offers if (offer.kind is ActionKind.OPEN)), None
    ):
        return opener
    stated = [offer for offer in rivals if offer.shown is Shown.MENU]
    if candidate.kind is ActionKind.ACCEPT and len(stated) == 1 and not hinted(rivals, words):
        return stated[0]  # the ruling has said what it spends
    # "Bash it down" sounds like Power, but a point is not spent on how a line sounds.
    likely = hinted(rivals, words)
    if len(likely) == 1:
        raise AskBack(f"{capital(likely[0].manner)}?", [Reading.of(likely[0])], likely[0].command)
    raise AskBack(say("parser.which_way"), list(map(Reading.of, rivals)), candidate.stem)
