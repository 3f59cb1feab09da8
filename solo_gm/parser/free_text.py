"""Reading a line that is in the player's own words."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import ORDINALS
from solo_gm.core.words import tokens
from solo_gm.datafiles.help import topic_in
from solo_gm.datafiles.messages import say
from solo_gm.parser import answers, ask_back, fallback, parley, queries
from solo_gm.parser.match import choosing, paraphrases
from solo_gm.parser.match.evidence import unexplained
from solo_gm.parser.match.matching import Match, VerbMatch
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.names import named
from solo_gm.parser.plans import precedence
from solo_gm.parser.readings import Parsed, View
from solo_gm.parser.situation import Situation
from solo_gm.parser.speech import companions, listeners
from solo_gm.parser.speech import reader as speech
from solo_gm.parser.syntax.clauses import Clause, find_clauses, with_typos_fixed
from solo_gm.parser.syntax.implied import as_meant, implied
from solo_gm.parser.syntax.sentences import WH, Sentence, all_words, sentences
from solo_gm.parser.vocabulary import vocabulary


def read(line: str, situation: Situation) -> Parsed:
    """Reads the line as a choice if one is sure, else as a question, else as `ask_back` can."""
    said = with_typos_fixed(sentences(_numbered_foes(line, situation)), situation)
    words = all_words(said)
    situation = _with_antecedent(words, situation)
    if terms := parley.read(said, situation):
        return terms
    asking = [each for each in said if each.asks and not each.spoken and not _is_a_phrase(each)]
    telling = [each for each in said if each not in asking]
    doing = find_clauses(telling, situation)
    meant = as_meant([clause for clause in doing if not clause.negated], telling, situation)
    negated = [clause for clause in doing if clause.negated]
    found = _not_ruled_out(choosing.best_matches(meant, situation), meant, negated, situation)
    plain = any(each.sure and each.hits >= POINTED for each in found[:1])
    if (not plain or listeners.questions(said[-1:])) and (
        aside := queries.at_the_table(said, situation)
    ):
        return aside
    found = [each for each in found if not companions.is_half_an_order(each, words, situation)]
    found = _with_a_paraphrase(found, meant, said, situation)
    if (
        found
        and found[0].likeness
        and found[0].verb is VerbMatch.SENSE
        and not precedence.says_otherwise(words, found[0], situation)
        and (deed := choosing.choose(found[:1], words, situation))
    ):
        return deed
    if heard := speech.read(said, found, situation):
        return heard
    if plan := precedence.read(said, doing, meant, found, situation):
        return plan
    if foraged := ask_back.foraging(meant, found, situation):
        return foraged
    if reading := _sure_reading(line, said, meant, found, situation):
        return reading
    if _asks_about_senses(said, meant, situation):
        return queries.for_the_oracle(said[-1], situation)
    weight = max((fallback.weight(clause, situation) for clause in meant), default=0)
    if not weight and words[1:] and said[-1].text.endswith("?"):
        asking.append(said[-1])
    if asking and weight < fallback.WEIGHTY:
        return _question(asking[-1], situation)
    if negated and weight < fallback.WEIGHTY:
        return _not_doing(negated, situation)
    how = choosing.by_arguments(meant, words, situation)
    return how or ask_back.read(line, said, meant, found, situation)


def _with_a_paraphrase(
    found: Sequence[Match], meant: Sequence[Clause], said: Sequence[Sentence], situation: Situation
) -> list[Match]:
    """The matches, with the deed that the whole line is most like, unless another is plain."""
    words, first = all_words(said), next((e for e in found if e.sure and e.candidate.offers), None)
    alike = paraphrases.best(words, next(iter(meant), Clause(tuple(words))), situation)
    narrates = any(each.tells_of_another for each in find_clauses(said, situation)[:1])
    if (
        alike is None
        or (narrates and alike.likeness < precedence.WORD_FOR_WORD and not said[0].spoken)
        or (first and first.verb >= VerbMatch.SENSE and not unexplained(words, first))
    ):
        return list(found)
    looks = any(each.senses[:1] == ("look",) for each in meant[:1]) and len(words) < 5
    wonders = any(each.asks and not each.spoken for each in said) and not alike.candidate.topic
    if looks or (wonders and not any(each.to_you for each in said)):
        alike = replace(alike, sure=False)
    if first and first.candidate is alike.candidate:  # two kinds of evidence agree
        return [replace(alike, verb=max(first.verb, VerbMatch.AKA), sure=True), *found]
    if alike.sure:
        return [alike, *(replace(each, sure=False) for each in found)]
    return sorted([alike, *found], key=lambda each: -each.score)


def _sure_reading(
    line: str,
    said: Sequence[Sentence],
    meant: Sequence[Clause],
    found: Sequence[Match],
    situation: Situation,
) -> Parsed | None:
    """The first that the line surely is: a topic, a form, a command about the game or a choice."""
    sure = [each for each in found if each.sure]
    a_deed = any(each.verb is VerbMatch.SAME and each.candidate.verb == "try" for each in sure)
    if not a_deed and (reading := situation.grammar.read_form(line, meant, situation)):
        return reading
    outright = any(each.verb >= VerbMatch.SENSE and each.hits >= POINTED for each in sure)
    if not outright and (view := shown(said, situation)):
        return view
    return choosing.choose(found, all_words(said), situation)


def shown(said: Sequence[Sentence], situation: Situation) -> Parsed | None:
    """The view that a question about the game asks for.

    In a talk a topic comes first, since "Who is your husband?" is for the person.
    """
    by_phrase = queries.shown(find_clauses(said, situation), situation)
    for sentence in (each for each in reversed(said) if not each.spoken):
        if reading := by_phrase or queries.about_the_game(sentence, situation):
            could_be_theirs = ("choices",) if by_phrase else ("look", "choices")
            theirs = reading.command.startswith(could_be_theirs) and topic(sentence, situation)
            return theirs or reading
    return by_phrase


def _is_a_phrase(question: Sentence) -> bool:
    """Whether the question is a verb phrase, as "What are people saying?" means to listen."""
    found = vocabulary().find(question.gist)
    return found is not None and question.gist[0] in WH and found.length > 2


def _with_antecedent(words: Sequence[str], situation: Situation) -> Situation:
    """The situation with "it" set by the line itself, as in "wait for the louse and stab it"."""
    pronoun = max((at for at, word in enumerate(words) if word in ("it", "him", "them")), default=0)
    others = [each for each in situation.entities if each.kind is not EntityKind.ALLY]
    found = named([word for word in words[:pronoun] if word in situation.nouns], others)
    return replace(situation, focus=f"look at {found.name}") if found else situation


def _not_ruled_out(
    found: Sequence[Match], meant: Sequence[Clause], negated: Sequence[Clause], situation: Situation
) -> list[Match]:
    """The matches that nothing else in the line rules out."""
    if _wants_absent_loot(meant, situation):
        return []
    refused = {
        each.candidate.stem
        for each in choosing.best_matches(negated, situation)
        if each.sure and not each.clause.object
    }
    if len({clause.position for clause in meant if clause.found}) > 1 and not situation.fighting:
        refused.add("wait")  # as a flourish, it would run the clock down
    return [e for e in found if e.candidate.stem not in refused and not _only_looks(e, situation)]


def _asks_about_senses(
    said: Sequence[Sentence], meant: Sequence[Clause], situation: Situation
) -> bool:
    """Whether the line asks after something absent, as in "Can I see the sea?".

    "Can I see the lamp?" is a look, if there is a lamp.
    """
    senses = [
        a for a in meant if a.verb in ("see", "hear", "smell", "tell") and a.lead_in[:1] == ("can",)
    ]
    return any(each.content and not situation.entity(each.content) for each in senses)


def _wants_absent_loot(meant: Sequence[Clause], situation: Situation) -> bool:
    """Whether the line takes or seeks treasure that the scene does not have.

    Digging up a chest of gold must not match the deed that needs a spade.
    """
    wanted = (w for a in meant if {"take", "search", "conjure"} & set(a.senses) for w in a.content)
    return vocabulary().any_is_a([word for word in wanted if word not in situation.known], "LOOT")


def _numbered_foes(line: str, situation: Situation) -> str:
    """The line with "louse 2" as "louse second", where a number could not be an amount."""
    if situation.counting or not any(
        "second" in candidate.wording.nouns for candidate in situation.candidates
    ):
        return line
    return re.sub(r"#?\b[1-4]\b", lambda digit: ORDINALS[int(digit[0][-1]) - 1], line)


def _only_looks(found: Match, situation: Situation) -> bool:
    """Whether the clause is only a look.

    Looking is free, so it matches a deed that costs only by the deed's own word.
    """
    clause = found.clause
    if clause.senses[:1] != ("look",):
        return False
    unseen = situation.entity(clause.object) is None
    if clause.verb in ("investigate", "check", "browse") and (
        unseen or found.candidate.verb != "go"
    ):
        return False
    if found.verb is VerbMatch.SAME or (found.verb is VerbMatch.AKA and clause.verb != "look"):
        return not found.hits and clause.verb in ("look", "examine", "see", "watch")
    alike = found.verb is VerbMatch.SENSE or found.candidate.verb in ("talk", "visit")
    return not (alike and found.hits and unseen)


def topic(sentence: Sentence, situation: Situation, personal: bool = False) -> Parsed | None:
    """The topic that answers the question, if somebody here has one."""
    words = sentence.gist
    personal |= sentence.to_you or not {"know", "about"}.isdisjoint(words)
    if not personal and not (situation.talking and words[0] in (*WH, "tell")):
        return None
    found = [
        each
        for each in choosing.best_matches([implied("ask", words)], situation)
        # What is put to one person does not turn you to another.
        if each.hits >= POINTED and not (situation.talking and each.candidate.hails)
    ]
    return choosing.choose(found, words, situation)


def _question(sentence: Sentence, situation: Situation) -> Parsed:
    """Reads a question. The oracle gets only what neither the game nor anybody here can answer."""
    if reading := topic(sentence, situation):
        return reading
    gist = sentence.gist
    if gist[1:2] == ["you"] and gist[0] in ("can", "could", "will", "would") and gist[2:]:
        return read(" ".join(word for word in gist[2:] if word != "you"), situation)
    if (sentence.to_you or queries.of_money(sentence)) and listeners.speakers(situation):
        return speech.to_somebody([sentence], [], situation)
    if reading := queries.about_the_heroes(sentence, situation):
        return reading
    if situation.closed and gist[0] in WH:  # it is about the choice in hand
        lesson = topic_in(tokens(situation.question.topic), situation.topics)
        return View(f"rules {lesson}" if lesson and gist[0] == "what" else "hint")
    return queries.about_what_is_shown(sentence, situation) or queries.for_the_oracle(
        sentence, situation
    )


def _not_doing(negated: Sequence[Clause], situation: Situation) -> Parsed:
    """Reads a negated line as declining, where the choice is that or nothing. Else refuses."""
    declined = answers.yes_or_no(False, situation.question)
    refused = [
        each
        for each in choosing.best_matches(negated, situation)
        if each.sure and each.candidate.listed
    ]
    if (
        declined
        and refused
        and all(each.candidate.kind is not ActionKind.DECLINE for each in refused)
    ):
        return declined
    raise Refusal(say("parser.not_doing"))
