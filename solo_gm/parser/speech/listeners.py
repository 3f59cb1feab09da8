"""Whom a line is said to, and what its phrases say that it is about."""

from collections.abc import Sequence

from solo_gm.core.entities import EntityKind
from solo_gm.core.words import meaningful, tokens
from solo_gm.engine.people import attitudes
from solo_gm.parser import phrase_lists
from solo_gm.parser.names import Nameable, named
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.sentences import Sentence, all_words
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.scenario.tags import Tag

SAYING = frozenset(
    {"ask", "tell", "say", "question", "enquire", "inquire", "greet", "thank", "insult"}
)


def present(situation: Situation) -> list[Nameable]:
    return [each for each in situation.entities if each.alive and each.kind is not EntityKind.FOE]


def speakers(situation: Situation) -> list[Nameable]:
    """Those who could answer now."""
    able = not (situation.fighting or situation.closed)
    return [each for each in present(situation) if able and Tag.SPEAKS in each.traits]


def says_so(word: str) -> bool:
    return not SAYING.isdisjoint(vocabulary().forms(word))


def named_outright(said: Sequence[Sentence], situation: Situation) -> Nameable | None:
    """Whom the line is put to, as in "ask Gannet ...", "Gannet, ..." or "..., Gannet?"."""
    for sentence in said:
        words, parts = sentence.words, sentence.parts
        verb = next((at for at, word in enumerate(words[:6]) if says_so(word)), None)
        after = words[verb + 1 :] if verb is not None and not sentence.spoken else []
        after = after[: after.index("about")] if "about" in after else after
        places = [[word for word in after[:4] if word not in ("to", "the", "around")][:2]]
        places += [list(each) for each in parts if parts[1:] and len(meaningful(each)) <= 2]
        for place in places:
            if found := named([word for word in place if word not in PRONOUNS], present(situation)):
                return found
    return None


def listening(situation: Situation) -> Nameable | None:
    """Whoever was last spoken to, or else the only one here who could be."""
    able = speakers(situation)
    last = next((each for each in able if each.id == situation.spoken_to), None)
    talking = next((each for each in able if each.name == situation.talking), None)
    stall = named(tokens(situation.stage.adventure.browsing), able)
    strangers = [each for each in able if each.kind is EntityKind.PERSON] or able
    held = next((e for e in able if attitudes.is_a_prisoner(situation.stage, e)), None)
    return stall or last or talking or held or (strangers[0] if len(strangers) == 1 else None)


def in_a_talk(situation: Situation) -> bool:
    return bool((situation.talking or situation.spoken_to) and speakers(situation))


def questions(said: Sequence[Sentence]) -> list[Sentence]:
    return [each for each in said if each.asks or each.polite or each.text.endswith("?")]


def is_addressed(said: Sequence[Sentence], situation: Situation) -> bool:
    """Whether the line is plainly said to somebody here, and is no question for the oracle."""
    if not said or not present(situation) or situation.closed:
        return False
    if whom := named_outright(said, situation):
        return not situation.fighting or (whom.kind is EntityKind.ALLY and bool(questions(said)))
    saying = any(map(says_so, said[0].words[:3]))
    voiced = any(each.spoken or each.to_you for each in said)
    overheard = voiced or (in_a_talk(situation) and bool(questions(said)))
    return bool((saying and speakers(situation)) or (overheard and listening(situation)))


def intents(said: Sequence[Sentence]) -> list[tuple[str, int]]:
    """What the line may be about, each with where its phrase starts. The longest comes first."""
    words = all_words(said)
    found = [
        (-sum(word != "_" for word in phrase), at, name)
        for at in range(len(words))
        for phrase, name in phrase_lists.starting("speech", words[at:])
    ]
    return [(name, at) for _, at, name in sorted(found)]
