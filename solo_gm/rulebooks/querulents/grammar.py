"""Reading a bid, and the Ability that a line spends."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import ActionKind
from solo_gm.core.offers import Offer
from solo_gm.parser.grammar import HALF, KEPT, ArgumentGrammar, in_figures, numbers_in
from solo_gm.parser.match import choosing
from solo_gm.parser.match.matching import Match
from solo_gm.parser.readings import Parsed
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.rulebooks.querulents.classes import Ability
from solo_gm.rulebooks.querulents.messages import say

_ON = r"(?: points?)?(?: (?:on|in|into|to|for|at|as))?(?: my| the)?"
_ON_ATTACK = re.compile(rf"(-?\d+){_ON} (?:attack|atk|att|offence|offense)\b(?! \d+ ?$)")
_DEFENSE = r"(?:defense|defend|defending|guard|block|back)\b"
_ON_DEFENSE = re.compile(rf"{KEPT.pattern}|(\d+){_ON} {_DEFENSE}")
_GUARDED = re.compile(
    rf"\b(?:all|everything|full|total|only|just|pure){_ON} {_DEFENSE}|\b(nothing|none){_ON} attack"
)
_THRIFTY = re.compile(
    r"\b(no|without|not|save|saving)( \w+){0,2} (abilit(y|ies)|spend(ing)?|us(e|ing) anything)\b"
)


def _is_a_bid(offer: Offer) -> bool:
    return offer.kind is ActionKind.ATTACK


class QuerulentsGrammar(ArgumentGrammar):
    verb_senses = {
        **{verb: (verb,) for verb in ("order", "control", "release")},
        "avoid": ("dodge", "pay"),
    }
    scores = currency = frozenset({"momentum"})

    def more_senses(self, offer: Offer) -> tuple[str, ...]:
        return ("defend",) if _is_a_bid(offer) else ()

    def amount(self, words: Sequence[str], most: int, sense: str = "") -> int | None:
        """The points on attack. A line may give those on defense, or both."""
        text, defends = in_figures(words).replace("no momentum", "0"), sense == "defend"
        numbers = numbers_in(text)
        if HALF.search(text) and numbers in ([], [50, 50]):
            return most // 2
        if len(numbers) == 2 and re.match(r"\D*\b(attack|atk|att)\b\D*\d+ defense \d+$", text):
            return numbers[0]
        if attack := _ON_ATTACK.search(text):
            return int(attack[1])
        if len(numbers) == 2 and sum(numbers) == most:
            defense_first = _ON_DEFENSE.match(text, text.index(str(numbers[0])))
            return numbers[1] if defense_first else numbers[0]
        if len(numbers) == 1:
            return most - numbers[0] if defends or _ON_DEFENSE.search(text) else numbers[0]
        if not numbers and (defends or _GUARDED.search(text)):
            return 0
        return super().amount(words, most)

    def amount_question(self, offer: Offer) -> str:
        return say("combat.how_many_points") if _is_a_bid(offer) else super().amount_question(offer)

    def read_verbless(
        self, words: Sequence[str], vague: bool, situation: Situation
    ) -> Parsed | None:
        """A bid such as "half and half" or "4 on defense"."""
        aimed = situation.fighting and situation.entity(words) and not situation.allies & {*words}
        if not (vague or aimed or "defense" in words) or self.amount(words, 99) is None:
            return None
        said = (word for word in words if word not in ("rest", "keep", "back"))
        found = choosing.best_matches([Clause(("attack", *said), "attack")], situation)
        bids = [
            replace(e, sure=not e.elsewhere) for e in found if e.candidate.kind is ActionKind.ATTACK
        ]
        return choosing.choose(bids, words, situation)

    def default_target(self, matches: list[Match], last: list[Match]) -> list[Match] | None:
        """A bid that names nobody stays on the last target; one all on defense hardly needs any."""
        if matches[0].candidate.kind is not ActionKind.ATTACK or any(each.hits for each in matches):
            return None
        return last or (matches[:1] if "defend" in matches[0].clause.senses else matches)

    def is_a_resource(self, word: str, earlier: Sequence[str], offers: Sequence[Offer]) -> bool:
        """Skill is an Ability, but in "with my Power skill" it is only a word."""
        offered = any(Ability.SKILL in offer.action.spend for offer in offers)
        return word != Ability.SKILL or (offered and not earlier)

    def refuses_to_spend(self, words: Sequence[str]) -> bool:
        return bool(_THRIFTY.search(" ".join(words)))


GRAMMAR = QuerulentsGrammar()
