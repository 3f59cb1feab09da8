"""Finding which of a person's written answers has the telling words of a line."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from solo_gm.core.entities import Entity
from solo_gm.core.words import tokens
from solo_gm.engine.people import asking, talk
from solo_gm.engine.people.model import Matter
from solo_gm.parser.line import TypedLine
from solo_gm.parser.match.paraphrases import Stems, likeness, stems
from solo_gm.parser.speech import listeners
from solo_gm.parser.syntax.sentences import Sentence, all_words, plain_words
from solo_gm.parser.vocabulary import vocabulary
from solo_gm.scenario.model import Deed

# What a word is worth, by where a topic has it. One that several topics have is worth less.
NAME, WAY_OF_ASKING, KIN, TEXT = 1.0, 0.6, 0.5, 0.4
# The least fit at which a topic beats "I do not know", a stock reply, and a stock answer.
FAINT, FAIR, CLOSE = 0.4, 1.0, 1.5
_MORE = stems(["everything", "rest"])
_BEGS = {(verb, whom) for verb in ("tell", "show", "teach") for whom in ("me", "us")}


@dataclass(frozen=True)
class Saying:
    place: int  # among the person's topics
    deed: Deed
    fit: float
    told: bool  # already


def telling(said: list[Sentence], who: Entity) -> list[str]:
    """The words that say what is meant, and not who is spoken to or that they are."""
    own = {*tokens(who.name), *listeners.SAYING}
    return [word for word in all_words(said) if word not in own and stems([word])]


def asked(line: TypedLine) -> list[Sentence]:
    """Its questions, and its sentences that ask as "show me the map" does."""
    return [e for e in line.said if e in line.questions or not _BEGS.isdisjoint(pairwise(e.words))]


def best(who: Entity, line: TypedLine) -> Saying | None:
    """The topic that fits best, of those that they have told or would tell for the asking."""
    stage, book = line.situation.stage, vocabulary()
    topics = talk.sayable(stage, who.id)
    said = asked(line) if telling(asked(line), who) else line.said
    words = telling(said, who)
    slight = stems(word for word in words if book.is_a(word, "COMMON", "SLIGHT"))
    intents = {name for name, _ in listeners.intents(said)}
    untold = [at for at in topics if not talk.has_told(stage, who.id, at)]
    if "elaborate" in intents and untold and not stems(words) - slight - _MORE:
        return Saying(untold[0], topics[untold[0]], CLOSE, told=False)
    matters = intents & {
        Matter.JOB,
        Matter.WAY,
        Matter.ADVICE,
    }
    worths = {at: _worths(deed, stems(words), slight, matters) for at, deed in topics.items()}
    shared = Counter(pair for each in worths.values() for pair in each.items())
    found = (
        Saying(
            at,
            topics[at],
            sum(worth / shared[word, worth] for word, worth in each.items()),
            talk.has_told(stage, who.id, at),
        )
        for at, each in worths.items()
    )
    fitting = (each for each in found if each.fit >= FAINT and (line.enquires or not each.told))
    return max(fitting, key=lambda each: (each.fit, not each.told), default=None)


def of_their_own(who: Entity, line: TypedLine) -> Matter | None:
    """Their past or their want, if a question about them has its telling words."""
    if not any(each.to_you for each in line.questions):
        return None
    book, words = vocabulary(), telling(line.questions, who)
    asked_for = stems(word for word in words if not book.is_a(word, "COMMON", "SLIGHT", "IDLE"))
    story = asking.own_story(line.situation.stage, who)
    shared = {matter: len(asked_for & stems(plain_words(text))) for matter, text in story.items()}
    return max(shared, key=shared.__getitem__) if any(shared.values()) else None


def bears_on_a_choice(line: TypedLine) -> bool:
    """Whether it has a word of any choice but talking, leaving and those always on offer."""
    alike = likeness(line.words, line.situation)
    choices = (e for e in alike if e.verb not in ("talk", "leave") and not e.offstage)
    return any(alike[e].get("in label") or alike[e]["two words"] for e in choices)


def _worths(topic: Deed, words: Stems, slight: Stems, matters: set[str]) -> dict[str, float]:
    """The worth of each word that the topic has. A slight word counts only in its name."""
    book, names = vocabulary(), plain_words(f"{topic.do.partition(' ')[2]} {topic.aka}")
    kin = stems([*book.also_said(names), *book.meant_by(names)])
    sources = (
        (TEXT, stems(plain_words(topic.text)) - slight),
        (KIN, kin - slight),
        (WAY_OF_ASKING, stems(plain_words(" ".join(topic.says))) - slight),
        (NAME, stems(names) - slight),
        (KIN, stems(names) & slight),
    )
    found = dict.fromkeys(matters & {*names}, NAME)
    return found | {word: worth for worth, known in sources for word in words & known}
