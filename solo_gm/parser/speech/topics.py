"""Finding the listed topic that a question asks for. An author's answer beats a stock one."""

from dataclasses import replace

from solo_gm.core.actions import ActionKind
from solo_gm.core.words import words_of
from solo_gm.engine.people.model import Matter, Request
from solo_gm.parser.line import TypedLine
from solo_gm.parser.match import paraphrases
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.match.evidence import HALF, SOME
from solo_gm.parser.readings import Reading
from solo_gm.parser.speech import listeners, matters, sayings
from solo_gm.parser.syntax.sentences import all_words, plain_words
from solo_gm.scenario.tags import SOCIAL

ALIKE = 0.7  # to one of the author's own ways of asking
# A question with one of these may name a topic and still want something else.
_POINTED = (Matter.PAY, Matter.LOOKS, Matter.HEROES, Matter.WAY, Matter.DANGER, Matter.USE)
_STATING = ("that", "those", "this", "these", "there", "your", "it", "he", "she", "they")


def asked_for(line: TypedLine) -> Reading | None:
    return _listed(line) or _by_telling_words(line)


def _by_telling_words(line: TypedLine) -> Reading | None:
    """A topic that has the question's words, though it is not on the menu or is put another way."""
    situation, intents = line.situation, {name for name, _ in line.intents}
    asks = sayings.asked(line) or "ask" in line.words[:2] or _is_a_statement(line)
    if situation.fighting or situation.closed or line.unanswering or not asks:
        return None
    who = listeners.named_outright(line.said, situation)
    ours = {"my", "our", "him", "her"}.intersection(all_words(sayings.asked(line) or line.said))
    if listeners.is_for_the_oracle(line.said, situation) or (ours and matters.described(line)):
        return None
    if not intents.isdisjoint((*Request, *SOCIAL, "borrow")) or not (who or _is_in_a_talk(line)):
        return None
    who = who or listeners.listening(situation)
    saying = sayings.best(who, line) if who else None
    stock = (intents - {Matter.DANGER}) & {*_POINTED, Matter.SELF, Matter.WANT, Matter.FEAR}
    begs = sayings.asked(line) and not line.questions
    least = sayings.WAY_OF_ASKING if begs else sayings.FAIR
    least = sayings.CLOSE if stock and line.enquires else least
    if not (who and saying) or saying.told or saying.fit < least:
        return None
    if listed := next((e for e in situation.question.offers if e.label == saying.deed.do), None):
        return Reading.of(listed)
    found = matters.reading(who, Matter.ABOUT, name=saying.deed.command[1].removeprefix("about "))
    return replace(found, action=replace(found.action, text="", amount=saying.place))


def _is_a_statement(line: TypedLine) -> bool:
    """Whether it says how things are, and has no word of a choice that is more than talk."""
    states = line.words[0] in _STATING and not (line.said[1:] or line.clues.get("says farewell"))
    return states and not sayings.bears_on_a_choice(line)


def _is_in_a_talk(line: TypedLine) -> bool:
    """Whether a line that names nobody is still said to somebody, and is not about the game."""
    heard = line.spoken or line.is_put_to_somebody or listeners.in_a_talk(line.situation)
    own_move = not line.spoken and any(each.polite for each in line.said)
    return heard and not (line.clues["asks of the game"] or own_move)


def _listed(line: TypedLine) -> Reading | None:
    situation, who = line.situation, listeners.named_outright(line.said, line.situation)
    topics = [each for each in situation.candidates if _is_only_talk(each)]
    if line.sense == "talk" and "about" in line.words and not line.questions:
        subject = set(words_of(" ".join(line.words[line.words.index("about") + 1 :])))
        named = [each for each in topics if subject and subject <= each.wording.words]
        asked_of = who or situation.entity(line.words[1 : line.words.index("about")])
        theirs = not asked_of or asked_of.name == situation.talking
        return Reading.of(named[0].offers[0]) if len(named) == 1 and theirs else None
    if not (topics and line.questions) or (line.clues["asks of the game"] and not who):
        return None
    if listeners.is_for_the_oracle(line.said, situation) or matters.described(line):
        return None
    intents = {name for name, _ in line.intents}
    if not intents.isdisjoint(Request) or line.unanswering:
        return None
    if who and who.name != situation.talking:
        topics = [each for each in topics if not who.own_words.isdisjoint(each.wording.words)]
    asked = [word for each in line.questions for word in each.gist]
    words = [word for word in asked if not (who and word in who.words)]
    alike, text = paraphrases.likeness(words, situation), f" {' '.join(asked)} "

    def fit(topic: Candidate) -> float:
        ways = (plain_words(each) for each in topic.offers[0].says)
        if any(each[2:] and f" {' '.join(each)} " in text for each in ways):
            return 2
        clues = alike[topic]
        named = clues["in label"] >= SOME and intents.isdisjoint(_POINTED)
        named |= clues["in aka"] >= 1 and clues["covers"] >= HALF and not intents
        if not clues["two words"] and Matter.SELF in intents:
            return 0  # one word in common does not outweigh "Who are you?"
        return max(clues["alike"], ALIKE + clues["covers"] / 4 if named else 0)

    best = max(topics, key=fit, default=None)
    return Reading.of(best.offers[0]) if best and fit(best) >= ALIKE else None


def _is_only_talk(choice: Candidate) -> bool:
    if len(choice.offers) != 1 or choice.costly or choice.kind is not ActionKind.DEED:
        return False
    return choice.offers[0].label.startswith(("talk ", "ask "))
