"""Reading a bid, and the Ability that a line spends."""

import re
from collections.abc import Sequence

from solo_gm.core.actions import ActionKind
from solo_gm.core.offers import Offer
from solo_gm.parser.grammar import ALL, HALF, KEPT, ArgumentGrammar, in_figures, numbers_in
from solo_gm.parser.vocabulary import DETERMINERS, vocabulary
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.messages import say

_ON = r"(?: points?)?(?: (?:on|in|into|to|for|at|as))?(?: my| the)?"
_ON_ATTACK = re.compile(rf"(-?\d+){_ON} (?:attack|atk|att|offence|offense)\b(?! \d+ ?$)")
_DEFENSE = r"(?:defense|defend|defending|guard|block|back)\b"
_ON_DEFENSE = re.compile(rf"{KEPT.pattern}|(\d+){_ON} {_DEFENSE}")
_GUARDED = re.compile(
    rf"\b(?:all|everything|full|total|only|just|pure){_ON} {_DEFENSE}|\b(nothing|none){_ON} attack"
    r"|\b(just|only) (survive|parry|block|dodge)|\bbehind \w+ shield"
)
_RECKLESS = re.compile(
    rf"\b(heedless|reckless|berserk|caution to|nothing in reserve)"
    r"|\b(drop|forget|abandon|never mind|not bother)\w*( \w+){0,2} (guard|defen[sd]e?|parry)"
    rf"|\b(no|without|nothing{_ON}) defense"
)
_PARRY = r"(?:parry|block|dodge|defend|guard|defense|defensive)\w*"
_MOSTLY = r"(?:mostly|mainly|chiefly|most|more|focus\w*|concentrat\w+)(?: \w+){0,2}?"
# The quarters of the points that go on attack, for a line that both strikes and has these words.
_SHARES = (
    (3, re.compile(r"\b(keep|hold|sav)\w* (back )?(a little|a bit|something|a few|some)\b")),
    (
        1,
        re.compile(
            rf"\b{_PARRY} (for all|with all|with every|as hard|for dear|for my life|like mad)"
        ),
    ),
    (1, re.compile(rf"\b{_MOSTLY} {_PARRY}|\b(defensively|half ?hearted\w*|token|when i can)\b")),
    (3, re.compile(rf"\b{_MOSTLY} (attack|offence)")),
    (
        2,
        re.compile(rf"\b({_PARRY}|shield up|cautious\w*|careful\w*|war(y|ily)|measured|probing)\b"),
    ),
)
_THRIFTY = re.compile(
    r"\b(no|without|not|save|saving)( \w+){0,2} (abilit(y|ies)|spend(ing)?|us(e|ing) anything)\b"
    r"|\b(tank it|take the (hit|damage|bites?|lumps)|(slow|long|old fashioned) way|wing it)\b"
)


def _is_a_bid(offer: Offer) -> bool:
    return offer.kind is ActionKind.ATTACK


def _strikes(words: Sequence[str]) -> bool:
    """Whether the words have a blow of the hero's, as "I parry his thrust" does not."""
    starts = (at for at in range(len(words)) if DETERMINERS.isdisjoint(words[:at][-2:]))
    verbs = (vocabulary().find(words[at:]) for at in starts)
    return any(verb and verb.senses[0] == "attack" for verb in verbs)


def _in_words(words: Sequence[str], most: int, defends: bool) -> int | None:
    """The points on attack for a line that has no number, but says how boldly the hero fights."""
    text = " ".join(words)
    if _RECKLESS.search(text):
        return most
    if _GUARDED.search(text):
        return 0
    quarters = next((share for share, pattern in _SHARES if pattern.search(text)), None)
    if quarters == 2 and ALL.search(text):
        return most if _strikes(words) else 0
    if quarters and (_strikes(words) or re.search(_MOSTLY, text)):
        return most * quarters // 4
    return 0 if defends else None


class QuerulentsGrammar(ArgumentGrammar):
    verb_senses = {
        **{verb: (verb,) for verb in ("order", "control", "release")},
        "avoid": ("dodge", "pay"),
    }
    scores = frozenset({"momentum"})

    def more_senses(self, offer: Offer) -> tuple[str, ...]:
        if offer.verb == "take" and offer.noun.startswith("out "):
            return ("subdue",)
        return ("defend",) if _is_a_bid(offer) else ()

    def amount(self, words: Sequence[str], most: int, sense: str = "") -> int | None:
        """The points on attack. A line may give those on defense, or both."""
        text, defends = in_figures(words).replace("no momentum", "0"), sense == "defend"
        numbers = numbers_in(text)
        if HALF.search(text) and numbers in ([], [50, 50]):
            return most // 2
        if len(numbers) == 2 and re.match(
            r"\D*\b(attack|atk|att)\b\D*\d+ (defense|defend) \d+", text
        ):
            return numbers[0]
        if attack := _ON_ATTACK.search(text):
            return int(attack[1])
        if len(numbers) == 2 and sum(numbers) == most:
            defense_first = _ON_DEFENSE.match(text, text.index(str(numbers[0])))
            return numbers[1] if defense_first else numbers[0]
        if len(numbers) == 1:
            return most - numbers[0] if defends or _ON_DEFENSE.search(text) else numbers[0]
        if not numbers and (points := _in_words(words, most, defends)) is not None:
            return points
        return super().amount(words, most)

    def amount_question(self, offer: Offer) -> str:
        return say("combat.how_many_points") if _is_a_bid(offer) else super().amount_question(offer)

    def is_a_resource(self, word: str, earlier: Sequence[str], offers: Sequence[Offer]) -> bool:
        """Whether the word names something to spend. The "skill" of "my Power skill" does not."""
        offered = any(Ability.SKILL in offer.action.spend for offer in offers)
        return word != Ability.SKILL or (offered and not earlier)

    def refuses_to_spend(self, words: Sequence[str]) -> bool:
        return bool(_THRIFTY.search(" ".join(words)))


GRAMMAR = QuerulentsGrammar()
