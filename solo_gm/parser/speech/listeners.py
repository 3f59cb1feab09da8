"""Whom a line is said to, and what its phrases say that it is about."""

from collections.abc import Sequence
from itertools import takewhile

from solo_gm.core.entities import EntityKind
from solo_gm.core.words import meaningful, tokens
from solo_gm.engine.people import attitudes
from solo_gm.engine.people.model import TITLES, Matter, Request
from solo_gm.engine.state import Outing
from solo_gm.parser import phrase_lists
from solo_gm.parser.names import Nameable, named
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.sentences import WH, Sentence, all_words
from solo_gm.parser.vocabulary import NEGATIONS, vocabulary
from solo_gm.scenario.tags import Tag

SAYING = frozenset(
    {"ask", "tell", "say", "question", "enquire", "inquire", "greet", "thank", "insult"}
    | {"talk", "speak", "chat", "interrogate", "warn", "accuse", "remind", "suggest"}
)
_NOT_THE_LISTENER = frozenset(
    {"the", "a", "an", "that", "those", "this", "any", "some", "my", "our", "his", "her", "their"}
    | {"he", "she", "they", "it", "is", "was", "am"}
)


def present(situation: Situation) -> list[Nameable]:
    return [each for each in situation.entities if each.alive and each.kind is not EntityKind.FOE]


def speakers(situation: Situation) -> list[Nameable]:
    """Those who could answer now."""
    able = not (situation.fighting or situation.closed)
    return [each for each in present(situation) if able and Tag.SPEAKS in each.traits]


def says_so(word: str) -> bool:
    return not SAYING.isdisjoint(vocabulary().forms(word))


def _asides(sentence: Sentence) -> list[tuple[str, ...]]:
    """The parts of a sentence that may be a name called out: its ends, and any lone word."""
    first, *middle, last = sentence.parts
    return [first, last, *(part for part in middle if not part[1:] or part[0] in TITLES)]


def called_in_vain(said: Sequence[Sentence], situation: Situation) -> str:
    """A name that is called out, and is known from the story but is of nobody here."""
    parts = [part for each in said if each.parts[1:] for part in _asides(each) if not part[1:]]
    names = [word for (word,) in parts if any(word.title() in each.text for each in said)]
    names = [each for each in names if not vocabulary().has(each)]
    names = [each for each in names if each not in tokens(situation.you)]
    if not names or situation.fighting or not any(e.to_you or e.asks for e in said):
        return ""
    if situation.talking.islower():
        return ""  # it may be the name of "your creditor" or the like
    people = (each for each in situation.subjects if each.kind is EntityKind.PERSON)
    known = situation.known.union(*(tokens(each.name) for each in people))
    return next((each.title() for each in names if each in known), "")


def is_for_the_oracle(said: Sequence[Sentence], situation: Situation) -> bool:
    """Whether, in the player's own scene, it is a yes-or-no question that leaves people out."""
    stage, last = situation.stage, said[-1]
    if stage.between_adventures or stage.adventure.outing is not Outing.SCENE:
        return False
    personal = any(each.to_you or each.spoken for each in said) or called(said, situation)
    return last.asks and last.gist[0] not in WH and not personal


def called(said: Sequence[Sentence], situation: Situation) -> Nameable | None:
    """Whom the line calls by name, as in "Gannet, ..." or "..., Gannet?"."""
    ends = (part for each in said if each.parts[1:] for part in _asides(each))
    short = (part for part in ends if not meaningful(part)[2:] and part[0] not in ("a", "the"))
    names = [[word for word in part[-2:] if word not in PRONOUNS] for part in short]
    alone = (each.words for each in said[:-1] if each.text.endswith("!"))  # as in "Gannet! ..."
    names += [w for w in alone if any(e.own_words.issuperset(w) for e in speakers(situation))]
    first, second, *_ = [*said[0].words, ""]
    verb = vocabulary().find([second])
    if second in ("you", *WH) or (verb and verb.phrase[0] == second and said[0].text[:1].isupper()):
        names.append([first] if not vocabulary().find([first]) else [])  # as in "Nyx what now"
    return next(filter(None, (named(each, present(situation)) for each in names)), None)


def named_outright(said: Sequence[Sentence], situation: Situation) -> Nameable | None:
    """Whom the line is put to, as in "ask Gannet ...", or by calling them."""
    hailed = called(said[:1], situation)
    first = hailed and hailed.words.issuperset(meaningful(said[0].parts[0]))
    if hailed and first and (hailed.kind is not EntityKind.ALLY or said[0].text.endswith("?")):
        return hailed  # whoever else the line speaks of telling
    for words in (each.words for each in said if not each.spoken):
        verb = next((at for at, word in enumerate(words[:6]) if says_so(word)), len(words))
        after = list(takewhile(lambda word: word != "about", words[verb + 1 : verb + 5]))
        place = [word for word in after if word not in ("to", "the", "around", "with", *PRONOUNS)]
        if found := named(place[:2], present(situation)):
            return found
    return called(said, situation)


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


def intents(said: Sequence[Sentence]) -> list[tuple[str, int]]:
    """What the line may be about, each with where its phrase starts. The longest comes first."""
    words = all_words(said)
    found = [
        (-sum(word != "_" for word in phrase), at, name)
        for at in range(len(words))
        for phrase, name in phrase_lists.starting("speech", words[at:])
    ]
    figures = {at + i for size, at, name in found if name == "figure" for i in range(-size)}
    priced = vocabulary().any_is_a(words, "MONEY") or any(
        n in ("price", Matter.PAY) for *_, n in found
    )
    before = [part[:at] for each in said for part in each.parts for at in range(len(part))]
    return [
        (Request.HAGGLE.value if name == "more" else name, at)
        for _, at, name in sorted(found)
        if at not in figures or name == Matter.ADVICE  # "lend a hand" still asks for help
        if name != "price" and (priced or name != "more")
        if name != Matter.INSULT or _is_aimed(before[at], words[at])
    ]


def _is_aimed(before: Sequence[str], word: str) -> bool:
    """Whether a rude word is said of the listener, by the words that lead up to it."""
    if word == "you":
        return True
    if not NEGATIONS.isdisjoint(before[-4:]):
        return False
    you = max((at for at, each in enumerate(before) if each in ("you", "your")), default=-1)
    since = before[you + 1 :]
    if you < 0:
        reported = any(each == "call" or says_so(each) for each in since[:2])
        return (reported and "am" not in since) or _NOT_THE_LISTENER.isdisjoint(since)
    likened = before[you] == "your" or not {"are", "look", "sound"}.isdisjoint(since[:1])
    likened |= "are" in before[:you][-1:]
    others = {"i", "me", "for", "with", "about", "to", "after"}
    return others.isdisjoint(since) and (likened or _NOT_THE_LISTENER.isdisjoint(since))
