"""Questions: about the game, about something in sight, or for the oracle."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import dropwhile

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.core.words import meaningful, tokens
from solo_gm.datafiles.help import topic_in
from solo_gm.parser import phrase_lists
from solo_gm.parser.line import TypedLine
from solo_gm.parser.names import Nameable, named
from solo_gm.parser.readings import View
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.speech import listeners
from solo_gm.parser.syntax.clauses import Clause
from solo_gm.parser.syntax.sentences import WH, Sentence
from solo_gm.parser.tools import arguments
from solo_gm.parser.vocabulary import DETERMINERS, vocabulary
from solo_gm.parser.weighing import IF_PLAIN, TO_SHOW, Clues, Guess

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
_AS_OBJECT = {"he": "him", "she": "her", "they": "them"}
_WHY = re.compile(
    r"(why|how|where) (did|does|do|was|is|are|were|come)\b.*\b(damage|hits?|miss(ed)?|fail(ed|ure)?"
    r"|roll(ed)?|dice|numbers?|maths?|result|total|[0-9]+|lose|lost|opening)\b"
)
_FETCHING = (
    *("give", "show", "see", "view", "check", "open", "pull", "bring", "display", "draw", "get"),
    "look",
)
_SMALL = {"me", "us", "up", "at", "quick", "current", "full", "little", *DETERMINERS}
_OPENERS = re.compile(r"(?i)^((so|ok|okay|and|but|well|wait|hm+|um|gm|dm|ooc)\b\W*)+")
_MOST_NAME = 3  # words


def guesses(line: TypedLine) -> Iterator[Guess]:
    """Each view that the line may ask for, with the clues to it, and the oracle."""
    aloud = all(each.spoken for each in line.said) and listeners.speakers(line.situation)
    if line.unanswering or aloud:
        return
    views: dict[View, Clues] = {}
    for view, clue in _views(line):
        faint = clue in ("by a hint", "at a loss")
        faint |= clue == "by a long hint" and view.command in ("hint", "map")
        heard = line.is_put_to_somebody or (line.situation.talking and line.clues["has a matter"])
        if not (faint and line.questions and heard):
            views.setdefault(view, {})[clue] = True
    for view, clues in views.items():
        kind = view.command.partition(" ")[0]
        kind = "look at" if view.command.startswith("look at") else kind
        clues["agreed on"] = len(clues) > 1
        plain = "named alone" in clues and not _is_a_choice(line)
        yield Guess(("view", f"view {kind}"), clues, partial(replace, view), TO_SHOW, plain=plain)
    asked = [each for each in line.questions if not each.spoken]
    if asked and not line.is_put_to_somebody:
        question = _OPENERS.sub("", asked[-1].text) or asked[-1].text
        read = partial(arguments.read, "ask", question, line.situation.stage)
        yield Guess(("oracle",), {"of a thing here": bool(_things(line))}, read, IF_PLAIN)


def _is_a_choice(line: TypedLine) -> bool:
    """Whether a bare name may pick a choice, as that of a place or a ware does."""
    others = (e for e in line.situation.candidates if e.listed and e.kind is not ActionKind.DEED)
    named = any(
        not (e.wording.words | e.wording.aka).isdisjoint(meaningful(line.words)) for e in others
    )
    return named or bool(line.main.found) or line.situation.closed


def _views(line: TypedLine) -> Iterator[tuple[View, str]]:
    situation, words, book = line.situation, line.words, vocabulary()
    if view := shown(line.clauses, situation):
        yield view, "by its phrase"
        if not meaningful(words)[_MOST_NAME:]:
            yield view, "by its phrase alone"
    for at in range(len(words)):
        for phrase, name in phrase_lists.starting("views", words[at:]):
            yield View(name), "by a long hint" if phrase[1:] else "by a hint"
    for sentence in (each for each in line.said[-2:] if not each.spoken):
        if view := about_the_game(sentence, situation):
            yield view, "by its shape"
    yield from _looks(line)
    if line.questions or book.any_is_a(words, "RULES"):
        terms = [word for word in words if book.is_a(word, "RULES")]
        nouns = [word for word in words if not book.is_a(word, "SMALL")]
        if topic := topic_in(terms, situation.topics) or topic_in(nouns, situation.topics):
            yield View(f"rules {topic}"), "by a term" if terms else "by a word"
        yield from ((View(each), "at a loss") for each in ("hint", "help"))


def _looks(line: TypedLine) -> Iterator[tuple[View, str]]:
    """A look at what the line names, or else at the place."""
    situation, book = line.situation, vocabulary()
    looking = [each for each in line.meant if each.senses[:1] in (("look",), ("search",))]
    for clause in looking[-2:]:
        clue = "looked at" if clause.senses[0] == "look" else "searched"
        if clue == "searched" and "for" in clause.words:
            continue
        if entity := situation.entity(clause.object) or situation.entity(clause.content):
            yield View.at(entity), clue
            if entity.words.isdisjoint(form for w in clause.content for form in book.forms(w)):
                yield View.at(entity), "by another word"
        elif (
            clue == "looked at" and not line.said[-1].asks and not WH.intersection(clause.rest[:2])
        ):
            seen = [
                w for w in clause.object if not book.is_a(w, "PLACE", "SMALL") and w not in PRONOUNS
            ]
            me = ["me"] if clause.after[-1:] in (("me",), ("myself",), ("self",)) else []
            view = View(f"look at {' '.join(seen[:4] or me)}" if seen or me else "look")
            yield view, "looked for" if situation.known.isdisjoint(seen[-1:]) and seen else clue
    for entity in [] if line.questions and line.is_put_to_somebody else _things(line)[:2]:
        alone = entity.words.issuperset(w for w in meaningful(line.words) if w not in ("is", "are"))
        yield View.at(entity), "named alone" if alone else "mentioned"


def _things(line: TypedLine) -> list[Nameable]:
    named = (line.situation.entity([word]) for word in line.words if word in line.situation.nouns)
    return [each for each in dict.fromkeys(named) if each and each.look]


def shown(clauses: Sequence[Clause], situation: Situation) -> View | None:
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


def about_the_game(sentence: Sentence, situation: Situation) -> View | None:
    gist, text = sentence.gist, " ".join(sentence.gist)
    if command := _asked_within(gist) or ("why" if _asks_why(gist, situation) else ""):
        return View(command)
    return _how_it_works(text, situation) or _what_it_is(text, situation)


def _asks_why(words: Sequence[str], situation: Situation) -> bool:
    """Whether it asks how a result came about. A score counts as any other number."""
    text = " ".join("number" if word in situation.grammar.scores else word for word in words)
    return bool(_WHY.match(text)) and not text.startswith(("how do ", "how does ", "how is "))


def _asked_within(words: Sequence[str]) -> str:
    """The command whose phrase comes later in the sentence, or ""."""
    book = vocabulary()
    asked = (book.find(words[at:], True) for at, word in enumerate(words) if at and word in WH)
    return next((book.senses[e.senses[0]].shows for e in asked if e and e.length > 2), "")


def _how_it_works(text: str, situation: Situation) -> View | None:
    if not (rule := _RULE.fullmatch(text)):
        return None
    words = (rule["means"] or rule["works"] or rule["of"]).split()
    entity = named(words, situation.entities)
    if entity and entity.look and rule["means"]:
        return View.at(entity)
    topic = topic_in(words, situation.topics)
    topic = topic or (" ".join(words) if text.endswith(" mean") and not words[2:] else "")
    return View(f"rules {topic}") if topic else None


def _what_it_is(text: str, situation: Situation) -> View | None:
    if not (what := _WHAT_IS.fullmatch(text)):
        return None
    words = [_AS_OBJECT.get(word, word) for word in "".join(filter(None, what.groups())).split()]
    nouns = [word for word in words if word not in DETERMINERS] or words
    if len(nouns) > _MOST_NAME:
        return None
    topic, entity = topic_in(words, situation.topics), situation.entity(nouns)
    # "What is the gnoll hiding?" is no look at him.
    if entity and situation.entity(nouns[-1:]) and (entity.look or not topic):
        return View.at(entity)
    if topic and (words[0] not in DETERMINERS - {"a", "an"} or topic in nouns):
        return View(f"rules {topic}")
    described = nouns[0] in tokens(situation.description) and not nouns[1:]
    return View(f"look at {nouns[0]}") if described else None
