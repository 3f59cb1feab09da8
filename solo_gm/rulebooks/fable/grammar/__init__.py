"""Reading the arguments of Quarrel + Fable: LUCK, spells and Special Skills."""

from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.offers import Offer
from solo_gm.core.words import meaningful
from solo_gm.parser.grammar import ArgumentGrammar
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.rulebooks.fable.grammar import skill_names, spell_words
from solo_gm.rulebooks.fable.heroes import skills
from solo_gm.rulebooks.fable.heroes.advancement import NEW_SKILL
from solo_gm.rulebooks.fable.heroes.hero import LUCK


class FableGrammar(ArgumentGrammar):
    verb_senses = {
        "auto": ("auto",),
        "feed": ("give", "eat"),
        "stand": ("accept",),
        "subdue": ("subdue",),
        "order": ("order",),
        "tie": ("bind",),
        "rob": ("pilfer", "take", "search"),
        "walk": ("go", "sneak"),
    }
    scores = frozenset({"stamina", "advantage"})
    commands = ("spells",)

    def answer(self, text: str, situation: Situation) -> Action:
        action, free = super().answer(text, situation), situation.question.free
        if not (free and free.expects):
            return action
        points = NEW_SKILL if free.expects == skills.ONE_SKILL else situation.party.lead.skill
        return replace(action, details=skill_names.read(text, points))

    def read_form(
        self, line: str, clauses: Sequence[Clause], situation: Situation
    ) -> Reading | None:
        kinds = [form.kind for form in situation.question.forms]
        if ActionKind.CAST in kinds and (spell := spell_words.read(line, clauses, situation)):
            return spell
        for clause in clauses if ActionKind.USE in kinds else ():
            if verb := next((v for v in ("recolour", "recolor") if v in clause.forms), ""):
                colour = [word for word in meaningful(clause.rest) if word not in ("arrow", "it")]
                action = Action(ActionKind.USE, option="arrow", text=" ".join(colour))
                return Reading(action, " ".join([verb, *clause.rest]))
        return None

    def is_a_resource(self, word: str, earlier: Sequence[str], offers: Sequence[Offer]) -> bool:
        return word != "skill"  # as in "with my sneak skill"

    def unmarked_spend(self, words: Sequence[str]) -> list[str]:
        """LUCK at the end of a line, but not in "try my luck" or "good luck"."""
        idle = {"my", "good", "for", "no", "without"} & set(words[-3:])
        return [LUCK] if list(words[-1:]) == [LUCK] and not idle else []


GRAMMAR = FableGrammar()
