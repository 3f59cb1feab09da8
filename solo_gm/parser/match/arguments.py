"""Once the deed is known: how many points go on it, and what is spent on it."""

import re
from collections.abc import Sequence

from solo_gm.core.errors import Refusal
from solo_gm.core.questions import Offer, Shown
from solo_gm.core.text import CARDINALS, capital, listing
from solo_gm.core.words import among, words_of
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.situation import AskBack
from solo_gm.parser.vocabulary import vocabulary

NUMBERS = CARDINALS[:17]  # zero to sixteen
_ON = r"(?: points?)?(?: (?:on|in|into|to|for|at|as))?(?: my| the)?"
_ON_ATTACK = re.compile(rf"(-?\d+){_ON} (?:attack|atk|att|offence|offense)\b(?! \d+ ?$)")
_DEFENSE = r"(?:defense|defend|defending|guard|block|back)\b"
_ON_DEFENSE = re.compile(rf"(?:keep|hold|save)(?:ing)?(?: back)? (\d+)|(\d+){_ON} {_DEFENSE}")
_GUARDED = re.compile(
    rf"\b(?:all|everything|full|total|only|just|pure){_ON} {_DEFENSE}|\b(nothing|none){_ON} attack"
)
_HALF = re.compile(r"\b(half|even|evenly|equally|split|balanced?|fifty fifty|50 50)\b")
_ALL = re.compile(
    r"\b(all|everything|every point|max|maximum|full|whole|the lot|as much|as hard|"
    r"nothing back|both)\b"
)
_THRIFTY = re.compile(
    r"\b(no|without|not|save|saving)( \w+){0,2} (abilit(y|ies)|spend(ing)?|anything)\b"
)
_COINS = re.compile(r"\b([0-9]{1,6}) coins?\b")
_NOTS = frozenset({"not", "never", "without", "except"})
_CUES = ("with", "using", "use", "uses", "spend", "spends", "spending", "burn", "burning", "plus")
_MORE_CUES = ("via", "call", "calls", "channel", "channels", "invoke", "add", "by")
_BETWEEN = {
    *("little", "sheer", "raw", "a", "my", "our", "his", "her", "their", "some", "one", "1"),
    *("point", "of", "on", "bit"),
}


def as_digits(words: Sequence[str]) -> list[str]:
    """ "One" is more often a pronoun than a number."""
    return [
        str(NUMBERS.index(word))
        if word in NUMBERS
        and (word != "one" or words[at + 1 : at + 2] in (["point"], ["coin"], ["on"]))
        else word
        for at, word in enumerate(words)
    ]


def amount(words: Sequence[str], most: int, defends: bool = False) -> int | None:
    text = " ".join(word for word in as_digits(words) if len(word) < 20)
    text = re.sub(
        r"\b(a|a single) (coin|point)\b", "1", re.sub(r"\bno (momentum|points)\b", "0", text)
    )
    numbers = [int(word) for word in re.findall(r"-?\b[0-9]+\b", text)]
    if _HALF.search(text) and numbers in ([], [50, 50]):
        return most // 2
    if len(numbers) == 2 and re.match(r"\D*\b(attack|atk|att)\b\D*\d+ defense \d+$", text):
        return numbers[0]
    if attack := _ON_ATTACK.search(text):
        return int(attack[1])
    if len(numbers) == 2 and sum(numbers) == most:
        return numbers[bool(_ON_DEFENSE.match(text, text.index(str(numbers[0]))))]
    if len(numbers) > 1:
        return None
    if numbers:
        return most - numbers[0] if defends or _ON_DEFENSE.search(text) else numbers[0]
    if defends or _GUARDED.search(text):
        return 0
    return most if _ALL.search(text) else None


def by_amount(aim: Candidate, words: Sequence[str], defends: bool = False) -> Offer:
    amounts = [offer.amount or 0 for offer in aim.offers]
    number = amount(words, max(amounts), defends)
    listed = [offer for offer in aim.offers if offer.shown is Shown.MENU]
    if number is None and len(listed) == 1:
        return listed[0]
    for offer in aim.offers:
        if offer.amount == number:
            return offer
    if len(aim.offers) == 1:
        raise AskBack("Do you mean:", [aim.offers[0].command], aim.stem)
    what = "How many points on attack" if aim.verb == "attack" else "How much"
    raise AskBack(
        f"{what}? Type a number from {min(amounts)} to {max(amounts)}, or all, or half.",
        [],
        aim.stem if number is None else f"{aim.stem} {number}",
        aim.stem,
    )


def haggles(words: Sequence[str], offer: Offer) -> bool:
    """Whether the line offers fewer coins than the choice costs."""
    bid, price = _COINS.search(" ".join(as_digits(words))), _COINS.match(offer.hint)
    return bool(bid and price and offer.amount is None and int(bid[1]) < int(price[1]))


def affirmed(words: Sequence[str]) -> list[str]:
    """All but those that come soon after a "not"."""
    return [w for at, w in enumerate(words) if _NOTS.isdisjoint(words[max(0, at - 3) : at])]


def without_spending(words: Sequence[str]) -> bool:
    return bool(_THRIFTY.search(" ".join(words)))


def spent(words: Sequence[str], offers: Sequence[Offer]) -> list[str]:
    """The words that say to spend something: those after "with", "spend" and the like."""
    sources = {word for offer in offers for word in words_of(offer.means)}
    found: list[str] = []
    cued = False
    for at, said in enumerate(words):
        meant = [each for each in vocabulary().meant_by([said]) if each in sources]
        word = meant[0] if len(meant) == 1 and vocabulary().is_a(meant[0], "SPENDABLE") else said
        if cued and (word in vocabulary().classes["SPENDABLE"] or among(word, sources)):
            found += [word] * (
                word != "skill" or not (found or "with Skill" not in [o.means for o in offers])
            )
        elif word in (*_CUES, *_MORE_CUES):
            cued = _NOTS.isdisjoint(words[max(0, at - 2) : at])
        elif word not in _BETWEEN and not (found and word == "and"):
            cued = False
    return found


def by_means(aim: Candidate, words: Sequence[str]) -> Offer:
    """A word of the deed's own, like the first in "sneak past", never spends a point."""
    asked, plain = spent(words, aim.offers), [o for o in aim.offers if not o.means and not o.opens]
    loose = [word for word in affirmed(words) if word not in aim.wording.words]
    if "both" in words and plain:
        return max(aim.offers, key=lambda offer: len(offer.means))
    if not plain:  # something must be chosen, so any mention will do
        asked = ["hard"] if without_spending(words) else asked + loose
    elif loose[-1:] == ["luck"] and not {"my", "good", "for", "no", "without"} & set(loose[-3:]):
        asked.append("luck")
    elif len(words) < 5 and loose[-1:] == list(words[-1:]) and words[0] == aim.verb:
        asked += [w for w in loose[-1:] if any(w in words_of(o.means) for o in aim.offers)]

    def named(offer: Offer) -> int:
        """How many of its sources are asked for, or -1 if it would spend any that is not."""
        sources = [set(words_of(each)) - {"way"} for each in offer.means.split(" and ") if each]
        each = [any(among(word, source) for word in asked) for source in sources]
        return len(each) if all(each) else -1

    best = max((offer for offer in aim.offers if not offer.opens), key=named, default=aim.offers[0])
    unmet = [word for word in spent(words, aim.offers) if not among(word, words_of(best.means))]
    if unmet and not set(unmet) <= aim.wording.words:
        raise Refusal(
            f"You cannot do that with {listing(unmet)} now: there is none left, it does not "
            "suit, or it would add nothing.",
            f"{aim.stem} with {listing(unmet)}",
        )
    rivals = [offer for offer in aim.offers if offer.means and named(offer) == named(best)]
    if (named(best) > 0 and len(rivals) == 1) or (plain and not best.means):
        return best
    if opener := next((offer for offer in aim.offers if offer.opens), None):
        return opener
    # "Bash it down" sounds like Power, but a point is not spent on how a line sounds.
    hinted = {meant for word in words for meant in vocabulary().meant_by([word])}
    likely = [offer for offer in rivals if not hinted.isdisjoint(words_of(offer.means))]
    if len(likely) == 1:
        raise AskBack(f"{capital(likely[0].means)}?", [likely[0].command], likely[0].command)
    raise AskBack("Which way?", [offer.command for offer in rivals], aim.stem)
