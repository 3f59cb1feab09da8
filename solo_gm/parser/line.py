"""A line in the player's own words, taken apart once for all the readers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from solo_gm.core.entities import EntityKind
from solo_gm.core.text import ORDINALS
from solo_gm.core.words import meaningful, tokens
from solo_gm.engine.people.model import Matter, Request
from solo_gm.parser.names import named
from solo_gm.parser.plans import reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.speech import listeners
from solo_gm.parser.syntax.clauses import Clause, find_clauses, with_typos_fixed
from solo_gm.parser.syntax.implied import as_meant, sense_of, weight
from solo_gm.parser.syntax.sentences import WH, Sentence, all_words, sentences
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.parser.weighing import Clues
from solo_gm.scenario.tags import SOCIAL

MOST_CLAUSES = 6  # of a long line, the weightiest
_NEAREST = re.compile(
    r"(?i)\b(?:the |whichever is |whoever is )?(?:nearest|closest)(?: one| foe| enemy| of them)?"
    r"(?=[.,!]|$| with | and )"
)
_CLASSES = ("CHATTER", "RULES", "SCORE", "MONEY", "WEAPON", "FOOD", "BODY", "SPENDABLE", "LOOT")


class TypedLine:
    def __init__(self, text: str, situation: Situation) -> None:
        self.text = text
        self.said = with_typos_fixed(sentences(_numbered_foes(text, situation)), situation)
        self.words = all_words(self.said)
        self.situation = situation = _with_antecedent(self.words, situation)
        self.spoken = any(each.spoken for each in self.said)
        self.clauses = find_clauses(self.said, situation)
        self.negated = [each for each in self.clauses if _says_not_to(each)][-2:]
        doing = [e for e in self.clauses if not (e.negated and (e.found or _says_not_to(e)))]
        meant = as_meant(doing, self.said, situation)
        weighty = sorted(meant, key=lambda each: -weight(each, situation))[:MOST_CLAUSES]
        self.meant = [each for each in meant if each in weighty]
        self.main = weighty[0] if weighty else Clause(())
        self.sense = sense_of(self.main, situation)
        self.called = listeners.called(self.said, situation)
        self.object = situation.entity(self.main.object)

    @cached_property
    def questions(self) -> list[Sentence]:
        """Its sentences that want an answer, as "Can I take the lamp?" does not."""
        acts = bool(self.main.found and self.object) and self.sense not in ("look", "want")
        asked = (each for each in self.said if each.asks or (each.polite and not acts))
        marked = (e for e in self.said if e.text.endswith("?") and not e.polite)
        marked = (each for each in marked if each.to_you or each is self.said[-1])
        return list(dict.fromkeys([*asked, *marked]))

    @property
    def is_gibberish(self) -> bool:
        """Whether it has several words, and none that the GM or the screen has."""
        book, known = vocabulary(), self.situation.known
        plain = (book.has(w) or w.isdecimal() or known & {*book.forms(w)} for w in self.words)
        return bool(self.words[1:]) and not (any(plain) or any(e.found for e in self.clauses))

    @cached_property
    def affirmed(self) -> list[str]:
        """The words, less those of what the player says not to do."""
        denied = {word for each in self.negated for word in each.words}
        return [word for word in self.words if word not in denied]

    @cached_property
    def enquires(self) -> bool:
        """Whether it asks anything, as "tell me of the will" does with no question mark."""
        words = self.words
        opens = not {"ask", "about", "any", *WH}.isdisjoint(words[:3]) or words[:2] == ["do", "the"]
        begs = words[:2] in (["tell", "me"], ["tell", "us"]) or " do you " in f" {' '.join(words)} "
        return opens or begs or bool(self.questions)

    @cached_property
    def only_asks(self) -> bool:
        """Whether it puts a plain question to somebody, and the heroes do nothing besides.

        What follows a question to somebody in the way may be a bluff, so there it must come last.
        """
        said = self.said[-1:] if self.situation.stage.obstacle else self.said
        asked = [each for each in said if _is_a_plain_question(each)]
        acts = any(each.words[0] in ("i", "we") for each in self.said if not each.spoken)
        put = self.called or self.spoken or any(each.to_you for each in asked)
        return bool(asked and put and listeners.speakers(self.situation)) and not acts

    @cached_property
    def unanswering(self) -> str:
        """The name that it calls, if that is of nobody here who could answer."""
        return "" if self.called else listeners.called_in_vain(self.said, self.situation)

    @cached_property
    def is_put_to_somebody(self) -> bool:
        """Whether it calls a person by name, or says "you" to one."""
        able = listeners.speakers(self.situation)
        met = not self.situation.in_town and any(e.kind is EntityKind.PERSON for e in able)
        heard = met or listeners.in_a_talk(self.situation)
        to_you = heard and any(each.to_you for each in self.questions)
        return bool(to_you or self.called in able)

    @cached_property
    def departs(self) -> bool:
        """Whether it bids farewell, or ends with going."""
        last = [each for each in self.meant if each.position >= 0 and not each.buried][-2:]
        going = any({"go", "leave", "flee", "back"} & {*each.senses[:2]} for each in last)
        return not self.questions and (going or any(name == "farewell" for name, _ in self.intents))

    @cached_property
    def plan(self) -> reading.Sketch:
        voiced = self.spoken or any(each.to_you for each in self.said)
        quoted = all_words(each for each in self.said if each.spoken)
        return reading.sketch(self.words, self.situation, voiced, quoted)

    @cached_property
    def intents(self) -> list[tuple[str, int]]:
        return listeners.intents(self.said)

    @cached_property
    def clues(self) -> Clues:
        """What the shape of the line and the moment say, whichever guess is being weighed."""
        situation, book, main, words = self.situation, vocabulary(), self.main, self.words
        size, opening = len(meaningful(words)), self.said[-1].gist[0]
        last = self.said[-1]
        asks = last.asks or (last.text.endswith("?") and not (last.polite and main.found))
        to_you = any(each.to_you for each in self.said)
        ours = not {"i", "we", "my", "our", "me", "us"}.isdisjoint(words)
        hero = not {*tokens(situation.you)[:1], *situation.allies}.isdisjoint(words[:1])
        moment = {
            "in a talk": listeners.in_a_talk(situation),
            "in a fight": situation.fighting,
            "at an obstacle": bool(situation.stage.challenge),
            "in town": situation.in_town,
            "must answer": situation.closed,
        }
        mood = "asks" if asks else "speaks" if self.spoken or to_you else "tells"
        small = ("IDLE", "COMMON", "SMALL")
        return {
            "any": True,
            mood: True,
            **moment,
            **{f"{mood} {name}": holds for name, holds in moment.items()},
            "asks openly": asks and opening in WH,
            "asks of us": asks and ours,
            "asks of you": asks and to_you,
            "asks and tells": bool(self.questions) and len(self.questions) < len(self.said),
            "enquires": self.enquires,
            "asks of anybody": asks and not {"anyone", "anybody", "anything"}.isdisjoint(words),
            "asks of the game": asks and book.any_is_a(words, "RULES", "SCORE"),
            "past or to come": asks and opening in ("did", "was", "were", "will", "would", "has"),
            "starts with a verb": main.words[:1] == tuple(words[:1]) and bool(main.found),
            "all one clause": len({each.position for each in self.clauses}) < 2,
            "polite": any(each.polite for each in self.said),
            "in quotes": self.spoken,
            "exclaims": self.text.endswith("!"),
            "short": size <= 2,
            "long": min(max(size - 4, 0), 6) / 6,
            "long at an obstacle": size > 5 and moment["at an obstacle"],
            "has a not": "not" in words,
            "has a request": any(
                name in (*Request, *SOCIAL, "borrow") for name, _ in self.intents[:2]
            ),
            "has a matter": any(name in list(Matter) for name, _ in self.intents[:1]),
            "departs": self.departs,
            "we lead": words[0] in ("i", "we", "let"),
            "a hero leads": hero and len(self.said[0].parts[0]) > 1,
            "calls a name": self.called is not None,
            "has a listener": listeners.listening(situation) is not None,
            "no verb": not main.verb,
            "strange verb": bool(main.verb and not main.found),
            "buried verb": main.buried,
            "tells of another": any(each.tells_of_another for each in self.clauses),
            "negates": bool(self.negated),
            "only negates": bool(self.negated) and not any(each.found for each in self.meant),
            "hedges": main.hedged and not asks,
            "has a number": any(map(str.isdecimal, words)),
            f"sense {self.sense}": bool(self.sense) and not asks,
            f"acts on {self.object.kind if self.object else 'nothing here'}": bool(main.object),
            **{f"opens {opening}": book.is_a(opening, *small)},
            **{f"class {name}": book.any_is_a(words, name) for name in _CLASSES},
            **{f"says {name}": True for name, _ in self.intents[:2]},
        }


@lru_cache(maxsize=1)
def typed_line(text: str, situation: Situation) -> TypedLine:
    """The line taken apart. The last one is kept, since several readers ask for it in turn."""
    return TypedLine(text, situation)


def _is_a_plain_question(sentence: Sentence) -> bool:
    """Whether it asks, perhaps after a name, and is no polite request."""
    clauses = (replace(sentence, parts=(part,)) for part in sentence.parts)
    asking = (each for each in clauses if each.asks and sentence.text.endswith("?"))
    return any(each.gist[0] not in ("would", "could", "can", "will") for each in asking)


def _says_not_to(clause: Clause) -> bool:
    """Whether it turns a move down, as "not the smoke" does and "it is not fair" does not."""
    denies = clause.found or clause.lead_in[:1] == ("not",)
    theirs = clause.spoken or not {"you", "he", "she", "they"}.isdisjoint(clause.lead_in)
    return clause.negated and bool(denies) and not theirs


def _with_antecedent(words: Sequence[str], situation: Situation) -> Situation:
    """The situation with "it" set by the line itself, as in "wait for the louse and stab it"."""
    pronoun = max((at for at, word in enumerate(words) if word in PRONOUNS - {"one"}), default=0)
    others = [each for each in situation.entities if each.kind is not EntityKind.ALLY]
    found = named([word for word in words[:pronoun] if word in situation.nouns], others)
    return situation.with_focus(f"look at {found.name}") if found else situation


def _numbered_foes(line: str, situation: Situation) -> str:
    """The line with "the nearest" as a name, and "louse 2" as "louse second" if 2 is no amount."""
    foes = (each.name for each in situation.entities if each.kind is EntityKind.FOE)
    if nearest := next(foes, ""):
        line = _NEAREST.sub(lambda _: nearest, line)
    if not situation.fighting or "second" not in situation.nouns:
        return line
    for number, place in zip(("one", "two", "three"), ORDINALS, strict=False):
        line = re.sub(rf"(?i)\bnumber {number}\b", place, line)
    if situation.counting:
        return line
    return re.sub(r"#?\b[1-4]\b", lambda digit: ORDINALS[int(digit[0][-1]) - 1], line)
