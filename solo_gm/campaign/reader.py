"""Reads a typed line as one of the commands on offer. When in doubt it asks, and plays nothing."""

import re
from dataclasses import dataclass
from itertools import dropwhile

from solo_gm.core.errors import Refusal
from solo_gm.core.questions import VERBS, Offer, Question, Shown
from solo_gm.core.text import excerpt, listing
from solo_gm.core.words import among, meaningful, names, split_at_means, tokens, words_of
from solo_gm.scene.asides import ASIDES

SYNONYMS = {
    **dict.fromkeys(("fight", "hit", "kill", "shoot", "stab", "strike"), "attack"),
    **dict.fromkeys(("enter", "head", "return", "walk"), "go"),
    **dict.fromkeys(("get", "grab"), "take"),
    **dict.fromkeys(("chat", "speak"), "talk"),
    **dict.fromkeys(("escape", "retreat", "run", "withdraw"), "flee"),
    **dict.fromkeys(("camp", "sleep"), "rest"),
    **dict.fromkeys(("bye", "goodbye"), "leave"),
    **dict.fromkeys(("hire", "purchase"), "buy"),
    **dict.fromkeys(("toss", "fling"), "throw"),
    "help": "aid",
    "defence": "defense",
    "z": "wait",
}
_PHRASES = {
    **dict.fromkeys(("run away", "get away", "run off"), "flee"),
    **dict.fromkeys(("make camp", "go to bed"), "rest"),
    **dict.fromkeys(("say goodbye", "walk away"), "leave"),
    "give up": "abandon",
    "pick up": "take",
}
# For these a name is enough: there is one thing to do with a place, a person or a class.
_NEEDS_NO_VERB = ("go", "talk", "choose", "begin", "visit", "raise")
_COMMON_WORD = re.compile(r"(set|add|forget) (?!dice|memory|xp|person|place|thread).*", re.I)
_PRONOUNS = ("him", "her", "his", "them", "their", "it")
_LEAD_IN = ("i", "try", "to")


@dataclass(frozen=True)
class _Typed:
    head: list[str]  # the words before "with"
    tail: list[str]
    number: int | None

    @classmethod
    def of(cls, words: list[str]) -> "_Typed":
        numbers = [word for word in words if word.removeprefix("-").isdecimal() and len(word) < 10]
        rest = [word for word in words if word not in numbers[-1:]]
        number = int(numbers[-1]) if numbers else None
        return cls(*split_at_means(rest), number)


def read(line: str, question: Question) -> str:
    """The command that the line stands for."""
    if not line and question.has_default:
        return question.offers[0].command
    for offer in question.offers:
        if line.casefold() in (offer.command.casefold(), offer.label.casefold()):
            return offer.command
    first, _, rest = line.partition(" ")
    verb = first.casefold()
    # An answer in the player's own words may well start "set on revenge".
    aside = verb in ASIDES and not (question.free and _COMMON_WORD.fullmatch(line))
    if question.free and not question.menu and not aside:
        return _in_own_words(line, question, question.free.verb)
    if verb.removesuffix(".").isdecimal() and not (question.free and "," in line):
        offer = _numbered(verb.removesuffix("."), question)
        return _match(tokens(f"{offer.stem} {rest}"), line, question) if rest else offer.command
    if verb in ("yes", "y", "no", "n", "ok") and not rest:
        return _yes_or_no(verb[0] != "n", question)
    words = tokens(line)
    if words[:2] == ["ask", "for"] or (verb == "ask" and names_a_deed(line, question)):
        return _match(words, line, question)
    if verb == "ask" and _is_for_a_person(words[1:], question):
        return _match(["talk", *words[1:]], line, question)
    if aside and not names_a_deed(line, question):
        return f"{verb} {rest}".strip()
    if question.free:
        return _in_own_words(line, question, question.free.verb)
    spoken = " ".join(dropwhile(lambda word: word.casefold() in _LEAD_IN, line.split()))
    for form in question.forms:
        if tokens(spoken)[:1] == [form.verb] and not names_a_deed(line, question):
            return f"{form.verb} {spoken.partition(' ')[2]}".strip()
    return _match(words, line, question)


def names_a_deed(line: str, question: Question) -> bool:
    """An adventure's deed may start with a word like "read" or "roll", and then comes first."""
    words = [word for word in words_of(line) if word not in _PRONOUNS]
    return any(
        offer.verb == "try" and words[:1] == tokens(offer.label)[:1] and names(words, offer.label)
        for offer in question.offers
        if len(words) > 1 or line.casefold() == offer.label.casefold()
    )


def _numbered(number: str, question: Question) -> Offer:
    menu = question.menu
    if len(number) > 3 or not 1 <= int(number) <= len(menu):
        raise Refusal(f"Pick a number from 1 to {len(menu)}.")
    return menu[int(number) - 1]


def _yes_or_no(yes: bool, question: Question) -> str:
    declines = [offer for offer in question.menu if offer.verb == "pass"]
    accepts = [offer for offer in question.menu if offer.verb != "pass"]
    if not yes and declines:
        return declines[0].command
    if yes and (question.has_default or (declines and len(accepts) == 1)):
        return accepts[0].command
    raise Refusal("That needs more than a yes or a no. Pick one of these:")


def _is_for_a_person(words: list[str], question: Question) -> bool:
    """Tells "ask about the bell" and "ask Orla" from a question for the oracle."""
    people = [offer for offer in question.offers if offer.verb in ("talk", "leave")]
    before = meaningful(words[: words.index("about")] if "about" in words else words)
    if not set(before) - set(_PRONOUNS):
        return "about" in words
    return any(names(before, f"{offer.target} {offer.aka}") for offer in people)


def _in_own_words(line: str, question: Question, verb: str) -> str:
    answer = line[len(verb) :].strip() if line.casefold().startswith(f"{verb} ") else line
    for offer in question.offers:
        if answer.casefold() == offer.target.casefold():
            return offer.command
    return f"{verb} {answer}"


def _match(words: list[str], line: str, question: Question) -> str:
    while len(words) > 1 and words[0] in _LEAD_IN:
        words = words[1:]
    if words and words_of(" ".join(words)) in ([], ["go"]) and words != ["go"]:
        # "on" and "go in" say little, but may still single out an exit.
        ways = [o for o in question.offers if o.verb == "go" and set(words) <= set(tokens(o.stem))]
        if len(ways) == 1:
            return ways[0].command
    if words[:1] == ["talk"] and "about" in words[2:]:
        about = words.index("about")
        met = set(words[1:about]) <= set(_PRONOUNS) or any(
            o.verb == "leave" and names(meaningful(words[1:about]), o.target)
            for o in question.offers
        )
        words = ["talk", *words[about:]] if met else words[:about]
    plain = [
        SYNONYMS.get(word, word) if at in (0, len(words) - 1) else word
        for at, word in enumerate(words)
    ]
    usual = _rephrased(words) or plain[:1] + words[1:]
    readings = [words, usual, plain, *[["go", *words[1:]]] * (words[:1] == ["take"])]
    for typed in map(_Typed.of, readings):
        if found := [offer for offer in question.offers if _fits(typed, offer)]:
            return _narrow(typed, found).command
    if only := _singled_out(words, question):
        # A bare name may only be something to look at, so it spends nothing by itself.
        if only.verb in ("listen", "use") or _Typed.of(words).tail:
            return _match([*tokens(only.label)[:1], *words], line, question)
        number = question.menu.index(only) + 1
        raise Refusal(f"I can't make a move of {excerpt(line)}. To {only.label}, type {number}.")
    raise _refusal(usual, line, question)


def _rephrased(words: list[str]) -> list[str]:
    for phrase, verb in _PHRASES.items():
        if words[: len(start := phrase.split())] == start:
            return [verb, *words[len(start) :]]
    return []


def _singled_out(words: list[str], question: Question) -> Offer | None:
    """The one choice on show whose words these are, with no verb."""
    head = _Typed.of(words).head
    leads = [word for o in question.offers for word in (o.verb, *tokens(o.label)[:1])]
    if not head or head[0] in (*VERBS, *leads):
        return None
    found = [offer for offer in question.menu if names(head, offer.target)]
    return found[0] if len({offer.stem for offer in found}) == 1 else None


def _fits(typed: _Typed, offer: Offer) -> bool:
    means, lead = words_of(offer.means), [offer.verb, *tokens(offer.label)[:1]]
    nouns = [word for word in words_of(f"{offer.target} {offer.aka}") if word not in lead]
    head = [word for word in typed.head if word not in _PRONOUNS or word in nouns]
    if offer.means and head[:1] == ["use"]:
        head = head[1:]
    if typed.number is not None and offer.amount is None and str(typed.number) not in nouns:
        return False
    if not all(word in lead or among(word, nouns + means) for word in head):
        return False
    if not all(among(word, nouns + means) for word in typed.tail):
        return False
    said = head + typed.tail
    return bool(said) and (
        said[0] in lead
        or offer.verb in _NEEDS_NO_VERB
        or all(word in means for word in said)
        or (
            offer.verb in ("try", "give", "use")
            and len(said) > 1
            and said[0] in words_of(offer.aka)
        )
        or (offer.verb == "use" and said[-1] in ("attack", "defense", "both"))
    )


def _narrow(typed: _Typed, found: list[Offer]) -> Offer:
    said = typed.head + typed.tail
    stems = {offer.stem for offer in found}
    if len(stems) > 1:
        whole = [o for o in found if all(word in said for word in words_of(o.target))]
        listed = {o.stem for o in found if o.shown is Shown.MENU}
        shown = [o for o in found if o.stem in listed]
        in_order = [o for o in whole if words_of(o.target) == said[-len(words_of(o.target)) :]]
        found = (
            in_order
            or whole
            or shown
            or [o for o in found if o.shown is not Shown.NOWHERE]
            or found
        )
    if len(stems := {offer.stem for offer in found}) > 1:
        labels = list(dict.fromkeys(offer.stem.removeprefix("try to ") for offer in found))
        raise Refusal(f"Which do you mean: {listing(labels[:6], 'or')}?")
    stem = stems.pop()
    if found[0].amount is not None:
        return _by_amount(typed.number, found, stem)
    # A word of the deed's own, like the first in "sneak past", never spends a point.
    asked = typed.tail + [word for word in typed.head if word not in tokens(stem)]
    paid = [o for o in found if all(among(w, asked) or w == "way" for w in words_of(o.means))]
    if not paid and typed.tail:  # some of the words of a long Special Skill
        return min(found, key=lambda offer: len(offer.means))
    if not paid:
        raise Refusal(f"How: {listing([offer.means for offer in found], 'or')}?", stem)
    return max(paid, key=lambda offer: len(offer.means))


def _by_amount(number: int | None, found: list[Offer], stem: str) -> Offer:
    listed = [offer for offer in found if offer.shown is Shown.MENU]
    if number is None and len(listed) == 1:
        return listed[0]
    for offer in found:
        if offer.amount == number:
            return offer
    amounts = [offer.amount or 0 for offer in found]
    understood = stem if number is None else f"{stem} {number}"
    raise Refusal(
        f"Add a number from {min(amounts)} to {max(amounts)}, as in: {found[0].command}", understood
    )


def _refusal(words: list[str], line: str, question: Question) -> Refusal:
    typed = _Typed.of(words)
    verb, nouns = "".join(typed.head[:1]), typed.head[1:]
    bare_deed = _Typed(typed.head, [], typed.number)
    if typed.tail and (fitting := [o for o in question.offers if _fits(bare_deed, o)]):
        return Refusal(
            f"You cannot do that with {' and '.join(typed.tail)[:40]} now: there is none left, "
            "it does not suit, or it would add nothing. You can:",
            f"{fitting[0].stem} with {' and '.join(typed.tail)}",
        )
    known = verb in VERBS or any(verb == offer.verb for offer in question.offers)
    understood = " ".join(words) if known else None
    for bar in question.bars:
        leads = verb == bar.verb or (bar.verb == "try" and [verb] == words_of(bar.target)[:1])
        if leads and (not bar.target or names(nouns, bar.target)):
            return Refusal(bar.reason, understood)
    if question.busy and not any(offer.verb == verb for offer in question.offers):
        return Refusal(f"{question.busy} Type help, or pick one of these:", understood)
    if not known:
        return Refusal(f"I can't make a move of {excerpt(line)}. Type help, or pick one of these:")
    if any(offer.verb == verb for offer in question.offers):
        return Refusal(f"Nothing here fits {excerpt(line)}. You can:", understood)
    return Refusal(f"You cannot {verb} here and now. You can:", understood)
