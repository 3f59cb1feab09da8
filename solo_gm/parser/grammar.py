"""How a rulebook's own arguments are read: amounts, what is spent, and its unlisted verbs.

A rulebook that has any subclasses this in its `grammar` module, and names an instance GRAMMAR.
"""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.offers import Offer
from solo_gm.core.text import CARDINALS
from solo_gm.datafiles.messages import say
from solo_gm.parser.readings import Reading
from solo_gm.rulebooks import registry

if TYPE_CHECKING:
    from solo_gm.parser.situation import Situation
    from solo_gm.parser.syntax.clauses import Clause

NUMBERS = CARDINALS[:17]  # zero to sixteen
HALF = re.compile(r"\b(half|even|evenly|equally|split|balanced?|fifty fifty|50 50)\b")
KEPT = re.compile(r"(?:keep|hold|save)(?:ing)?(?: back)? (\d+)")
ALL = re.compile(
    r"\b(all|everything|every point|max|maximum|full|whole|the lot|as much|as hard|"
    r"nothing back|both)\b"
)


class ArgumentGrammar:
    # The senses of the rulebook's own verbs, from the vocabulary.
    verb_senses: Mapping[str, tuple[str, ...]] = {}
    scores: frozenset[str] = frozenset()  # that "why did I lose ...?" may ask about
    commands: tuple[str, ...] = ()  # its own commands about the game

    def more_senses(self, offer: Offer) -> tuple[str, ...]:
        """Senses that mean this offer, besides those of its verb."""
        return ()

    def answer(self, text: str, situation: "Situation") -> Action:
        """The action for an answer in the player's own words."""
        return Action(ActionKind.ANSWER, text=text)

    def read_form(
        self, line: str, clauses: Sequence["Clause"], situation: "Situation"
    ) -> Reading | None:
        """The line as one of the question's forms, if it is one."""
        return None

    def amount(self, words: Sequence[str], most: int, sense: str = "") -> int | None:
        """The number that the words give, where `most` is all. `sense` is that of their verb."""
        text = in_figures(words)
        numbers = numbers_in(text)
        if HALF.search(text) and numbers in ([], [50, 50]):
            return most // 2
        if len(numbers) == 1:
            return most - numbers[0] if KEPT.search(text) else numbers[0]
        return most if ALL.search(text) and not numbers else None

    def amount_question(self, offer: Offer) -> str:
        return say("parser.how_much")

    def is_a_resource(self, word: str, earlier: Sequence[str], offers: Sequence[Offer]) -> bool:
        """Whether a word after "with", and after those `earlier`, is itself something to spend."""
        return True

    def unmarked_spend(self, words: Sequence[str]) -> list[str]:
        """What a line asks to spend without a "with"."""
        return []

    def refuses_to_spend(self, words: Sequence[str]) -> bool:
        return False


def grammar_of(system: str) -> ArgumentGrammar:
    module = registry.optional_part(system, "grammar")
    grammar: ArgumentGrammar = module.GRAMMAR if module else ArgumentGrammar()
    return grammar


def as_digits(words: Sequence[str]) -> list[str]:
    """The words, with numbers in figures. "One" is more often a pronoun, so it needs a unit."""
    return [
        str(NUMBERS.index(word))
        if word in NUMBERS
        and (word != "one" or words[at + 1 : at + 2] in (["point"], ["coin"], ["on"]))
        else word
        for at, word in enumerate(words)
    ]


def in_figures(words: Sequence[str]) -> str:
    text = " ".join(word for word in as_digits(words) if len(word) < 20)
    return re.sub(r"\b(a|a single) (coin|point)\b", "1", re.sub(r"\bno points\b", "0", text))


def numbers_in(text: str) -> list[int]:
    return [int(word) for word in re.findall(r"-?\b[0-9]+\b", text)]
