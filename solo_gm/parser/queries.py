"""Questions: about the game, about something in sight, or for the oracle."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.words import meaningful, tokens
from solo_gm.datafiles.help import topic_in
from solo_gm.datafiles.messages import say
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.names import named
from solo_gm.parser.readings import AskBack, Parsed, Reading, View
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.clauses import Clause, find_clauses
from solo_gm.parser.syntax.sentences import WH, Sentence, all_words
from solo_gm.parser.tools import arguments
from solo_gm.parser.vocabulary import DETERMINERS, vocabulary

_WHAT_IS = re.compile(
    r"(?:what|how) (?:does|do|is) (?P<does>.+?) (?:look like|look|say|seem)(?: .*)?"
    r"|(?:(?:what|who) (?:is|are)|(?:is there )?anything) (?:in |on |with |under )?"
    r"(?P<is>.+?)(?: like| for| then| exactly)?"
    r"|(?:whose (?P<whose>.+?) (?:is|are) .*"
    r"|how (?:tough|strong|dangerous|hurt|big) (?:is|are) (?P<how>.+))"
    r"|(?:tell me|what do (?:i|we) know|what can you tell me)(?: more)? about (?P<about>.+)"
)
_RULE = re.compile(
    r"what (?:does|do|is(?=.* mean$)) (?P<means>.+?) (?:mean|do|give|cost me|stand for)(?: .*)?"
    r"|(?:.* )?how (?P<works>.+?) works?(?: .*)?"
    r"|(?:explain|remind me how|help with|help me with|what is the rule|what are the rules"
    r"|how (?:do|can) (?:i|we)|what happens (?:if|when|at))(?P<of> .+)"
)
_POINTING = re.compile(r"what (is|are) (that|this|those|these) \w")
_PRICE = re.compile(r"how much (is|are|for|does|do|would|will)|what (does|do|would|will) .* cost")
_BEST = re.compile(r"(which|what)( \w+){0,3} is (the )?(best|better|safest|safer|easiest|easier)\b")
_ON_OFFER = re.compile(r"which of (these|those|them)\b")
_WAGES = re.compile(r"what is (in it for (me|us)|the (pay|reward|fee))$")
_FARING = re.compile(r"how (is|are) (?P<who>.+) (doing|holding up|faring)$")
_AMENITY = re.compile(r"(is there|where is) (an?|the) (shop|store|inn|market|smith|blacksmith)$")
_OWNING = re.compile(
    r"(did|have) (i|we) (buy|bought|pick up|picked up) |do (i|we) (still )?have (anything|the|my) "
)
_AS_OBJECT = {"he": "him", "she": "her", "they": "them"}
_ODDS = re.compile(r".*\b(odds|chances?|most likely to)\b")
_WHY = re.compile(
    r"(why|how|where) (did|does|do|was|is|are|were|come)\b.*\b(damage|hits?|miss(ed)?|fail(ed|ure)?"
    r"|roll(ed)?|dice|numbers?|maths?|result|total|[0-9]+|lose|lost|opening)\b"
)
_FETCHING = (
    *("give", "show", "see", "view", "check", "open", "pull", "bring", "display", "draw", "get"),
    "look",
)
_SMALL = {"me", "us", "up", "at", "quick", "current", "full", "little", *DETERMINERS}
_MOST_NAME = 3  # words


def shown(clauses: Sequence[Clause], situation: Situation) -> Parsed | None:
    """The view asked for by a phrase for one of the commands about the game, if any."""
    asked = [each for each in clauses if each.shows or each.verb in _FETCHING]
    for clause in sorted(asked, key=lambda each: (each.position, each.shows == "sheet")):
        clause = clause if clause.shows else _fetched(clause)
        if not clause.shows or not clause.found or clause.negated or clause.spoken:
            continue
        more = [
            word for word in clause.content if word in clause.after and not _is_about_the_game(word)
        ]
        alone = len(clause.found.phrase) == 1
        more += [
            word for each in clauses if each.position != clause.position for word in each.content
        ]
        # "Search the bag" is about the bag in front of you, if there is one.
        entity = named(
            [w for w in clause.found.loose if vocabulary().is_a(w, "PACK")], situation.entities
        )
        theirs = (
            entity and entity.kind is not EntityKind.ITEM and not {"my", "our"} & set(clause.words)
        )
        if not (alone and (more or clause.words[0] != clause.verb)) and not theirs:
            return View(
                next((w for w in clause.words if w in situation.grammar.commands), clause.shows)
            )
    return None


def at_the_table(said: Sequence[Sentence], situation: Situation) -> View | None:
    """The view for a question about the rules. Refuses table talk, which plays nothing."""
    words, book = all_words(said), vocabulary()
    if all(each.spoken for each in said[:1]):
        return None
    asks = any(each.asks or (each.text.endswith("?") and not each.polite) for each in said)
    terms = [word for word in words if book.is_a(word, "RULES") and not situation.entity([word])]
    if asks and terms and not any(each.to_you for each in said):
        view = next(filter(None, (about_the_game(each, situation) for each in said)), None)
        topic = topic_in(terms, situation.topics) or topic_in(words, situation.topics)
        seen = shown(find_clauses(said, situation), situation) or view
        if isinstance(seen, View) and not seen.command.startswith("look"):
            return seen
        return View(f"rules {topic}") if topic else View("help") if "mean" in terms else None
    if book.any_is_a(words, "CHATTER"):
        raise Refusal(say("parser.table_talk"))
    return None


def _is_about_the_game(word: str) -> bool:
    return word in ("turn", "move", "one", "last", "step") or bool(
        vocabulary().find([word], shows=True)
    )


def _fetched(clause: Clause) -> Clause:
    """The clause without its opening request, so that "give me a summary" reads as "summary"."""
    words = tuple(dropwhile(lambda word: word in _FETCHING or word in _SMALL, clause.words))
    found = vocabulary().find(words, shows=True)
    return (
        replace(clause, words=words[: found.length], verb=words[0], found=found)
        if found
        else clause
    )


def about_the_game(sentence: Sentence, situation: Situation) -> Parsed | None:
    gist, text = sentence.gist, " ".join(sentence.gist)
    priced = any(offer.verb in ("buy", "visit") for offer in situation.question.offers)
    command = (
        _asked_within(gist)
        or _pointed_at(gist, situation)
        or ("why" if _asks_why(gist, situation) else "")
        or _how_it_works(text, situation)
        or _what_it_is(text, situation)
        or ("odds" if sentence.asks and _ODDS.match(text) else "")
        or ("choices" if priced and _PRICE.match(text) else "")
    )
    return View(command) if command else None


def _asks_why(words: Sequence[str], situation: Situation) -> bool:
    """Whether it asks how a result came about. A score counts as any other number."""
    text = " ".join("number" if word in situation.grammar.scores else word for word in words)
    return bool(_WHY.match(text)) and not text.startswith(("how do ", "how does ", "how is "))


def _asked_within(words: Sequence[str]) -> str:
    """The command whose phrase comes later in the sentence, or ""."""
    book = vocabulary()
    asked = (book.find(words[at:], True) for at, word in enumerate(words) if at and word in WH)
    return next((book.senses[e.senses[0]].shows for e in asked if e and e.length > 2), "")


def _pointed_at(words: Sequence[str], situation: Situation) -> str:
    """The command to look at something that only the description mentions, or ""."""
    if not _POINTING.match(" ".join(words)) or situation.entity(words[3:5]):
        return ""
    return f"look at {words[3]}" if words[3] in situation.known else ""


def _how_it_works(text: str, situation: Situation) -> str:
    if not (rule := _RULE.fullmatch(text)):
        return ""
    words = (rule["means"] or rule["works"] or rule["of"]).split()
    entity = named(words, situation.entities)
    if entity and entity.look and rule["means"]:
        return f"look at {entity.name}"
    if topic := topic_in(words, situation.topics):
        return f"rules {topic}"
    if text.endswith(" mean") and len(words) < _MOST_NAME:
        return f"rules {' '.join(words)}"
    return "choices" if rule["of"] and text.startswith("how") else ""


def _what_it_is(text: str, situation: Situation) -> str:
    if not (what := _WHAT_IS.fullmatch(text)):
        return ""
    words = [_AS_OBJECT.get(word, word) for word in "".join(filter(None, what.groups())).split()]
    nouns = [word for word in words if word not in ("the", "that", "this", "a", "an", "my")]
    if len(nouns) > _MOST_NAME:
        return ""
    topic, entity = topic_in(words, situation.topics), situation.entity(nouns or words)
    if nouns and not situation.entity(nouns[-1:]):
        entity = None  # "What is the gnoll hiding?"
    if entity and (entity.look or not topic):
        return f"look at {entity.name}"
    general = words[0] not in ("the", "that", "this", "your", "his", "her")
    return f"rules {topic}" if topic and (general or topic in nouns) else ""


def about_what_is_shown(sentence: Sentence, situation: Situation) -> Parsed | None:
    """The view for a question that the screen answers, which the oracle could only contradict."""
    words, text = sentence.gist, " ".join(sentence.gist)
    if _BEST.match(text):
        return View("choices" if situation.in_town else "hint")
    if _ON_OFFER.match(text) or _PRICE.match(text) or (situation.in_town and _AMENITY.match(text)):
        return View("choices")
    party = {"we", "us", *tokens(situation.you), *situation.allies}
    if (faring := _FARING.match(text)) and not party.isdisjoint(faring["who"].split()):
        return View("sheet")
    if _OWNING.match(text):
        return View("inventory")
    nouns = set(meaningful(words[2:])) - {"job", "like", "thing", "exactly"}
    if words[:2] == ["what", "is"] and nouns:
        for job in (
            candidate
            for candidate in situation.candidates
            if candidate.verb == "begin" and candidate.listed
        ):
            if nouns <= job.wording.words:
                raise ask_to_take_job(job)
        if len(nouns) == 1 and nouns <= set(tokens(situation.description)):
            return View(f"look at {nouns.pop()}")
    entity = situation.entity(meaningful(words[1:]))
    if words[0] in ("is", "are") and entity and entity.look and nouns <= entity.words:
        return View.at(entity)  # "Is the man dead?", of the dead man
    return None


def of_money(sentence: Sentence) -> bool:
    text = " ".join(sentence.gist)
    return bool(_PRICE.match(text) or _WAGES.match(text))


def ask_to_take_job(job: Candidate) -> AskBack:
    return AskBack(say("parser.take_the_job"), [Reading.of(job.offers[0])], job.stem)


def about_the_heroes(sentence: Sentence, situation: Situation) -> Parsed | None:
    """The view for a question about the heroes, or for an empty one. Neither is for the oracle."""
    words, book = sentence.gist, vocabulary()
    ours = not {"i", "we", "my", "our"}.isdisjoint(words)
    if not [word for word in meaningful(words[1:]) if not book.is_a(word, "IDLE")]:
        return View("hint" if ours else "recap")
    if "difference" in words or (ours and "if" in words and words[0] in ("what", "do", "can")):
        topic = topic_in(words, situation.topics)
        return View(f"rules {topic}" if topic else "help")
    if len(words) == 3 and words[:2] == ["what", "is"]:
        return View(f"rules {words[2]}")
    if ours and words[0] in ("what", "how") and book.any_is_a(words, "SCORE"):
        return View("sheet")
    owning = (
        ours and words[0] in ("what", "how") and not {"have", "got", "carrying"}.isdisjoint(words)
    )
    return View("inventory") if owning else None


def for_the_oracle(sentence: Sentence, situation: Situation) -> Parsed:
    question = re.sub(
        r"(?i)^((so|ok|okay|and|but|well|wait|hm+|um|gm|dm|ooc)\b\W*)+", "", sentence.text
    )
    return arguments.read("ask", question or sentence.text, situation.stage)
