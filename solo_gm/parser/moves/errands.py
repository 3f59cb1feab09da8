"""Reading a line as a routine errand, such as a bed, a payment or a job, by a telling phrase."""

import re

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.words import meaningful, tokens
from solo_gm.datafiles.messages import say
from solo_gm.parser import phrase_lists
from solo_gm.parser.grammar import as_digits
from solo_gm.parser.line import TypedLine
from solo_gm.parser.match import arguments
from solo_gm.parser.match.candidates import Candidate
from solo_gm.parser.match.matching import best_matches
from solo_gm.parser.match.naming import POINTED
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.syntax.sentences import plain_words
from solo_gm.parser.vocabulary import vocabulary

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_CALL = re.compile(
    r"(?i)(?:i |we |let's )?"
    r"(?:\w+ (?:back |over |round |off |down )?(?:to|into)|call on|visit|see) "
    r"(?P<where>[\w' ]+?)(?:,? and (?:then )?| to |, )(?P<rest>\w.+)"
)
_TRADES = ("buy", "sell", "pay", "borrow")


def read(line: TypedLine) -> Reading | None:
    words, situation = line.words, line.situation
    if call := _call_and_more(line):
        return call
    heard = phrase_lists.heard("errands", words)
    unsure = (line.main.hedged and not line.questions) or vocabulary().any_is_a(words, "DOUBT")
    if not heard or situation.fighting or unsure or not {"not", "never"}.isdisjoint(words):
        return None
    routine = (e for e in situation.candidates if e.offers and e.kind is not ActionKind.DEED)
    offered = [each for each in routine if not each.offers[0].irreversible]
    if line.questions:  # to ask for gossip is to listen to it, but to ask about a bed buys none
        heard &= set() if line.called else {"listen"}
    if not situation.in_town:
        heard.discard("rest")  # on a job, it costs time
    if heard & {"lead", "seek"} and (jobs := _jobs(line, offered, "lead" in heard)):
        if jobs[1:]:
            raise AskBack(say("parser.which"), [Reading.of(e.offers[0]) for e in jobs], "begin")
        return Reading.of(jobs[0].offers[0])
    if "recover" in heard:
        heard -= {"rest", "supper"}  # nothing is to be paid for now
    found = [each for each in offered if heard & {each.verb, each.noun} and _suits(each, line)]
    shut = (each.reason for each in situation.candidates if heard == {each.verb} and each.reason)
    if not found and heard <= {"rest", "borrow", "sell"} and (reason := next(shut, "")):
        raise Refusal(reason)
    if [each.verb for each in found] == ["borrow"] and _names_another_sum(line, found[0]):
        raise AskBack(say("parser.will_this_do"), [Reading.of(found[0].offers[0])])
    return Reading.of(arguments.settle(found[0], words)) if len(found) == 1 else None


def _names_another_sum(line: TypedLine, loan: Candidate) -> bool:
    sums = (w for w in as_digits(line.words) if w.isdecimal() or w.endswith(("ty", "hundred")))
    return not loan.wording.words.issuperset(sums)


def _call_and_more(line: TypedLine) -> Reading | None:
    """The visit in a line such as "I go to the yard and ask about boats", with the rest left over.

    There is no need of one for what can be done from here.
    """
    situation, said = line.situation, _CALL.fullmatch(line.text)
    if not (said and situation.in_town):
        return None
    where = set(meaningful(plain_words(said["where"])))
    shops = [e for e in situation.candidates if e.verb == "visit" and e.offers]
    shop = next((e for e in shops if where and where <= e.wording.words), None)
    others = [e for e in situation.candidates if e.offers and e.verb in _TRADES]
    matches = best_matches(line.meant, others, situation)
    if not shop or any(each.whole and each.hits >= POINTED for each in matches):
        return None
    if any(
        each.verb in phrase_lists.heard("errands", line.words) and _suits(each, line)
        for each in others
    ):
        return None
    return Reading.of(shop.offers[0], said["rest"])


def _jobs(line: TypedLine, offered: list[Candidate], lead: bool) -> list[Candidate]:
    """The jobs that have most of the line's names, or else the vows' leads if it asks for one."""
    jobs = [e for e in offered if e.verb == "begin" and (e.offers[0].action.target or not lead)]
    names = set(meaningful(tokens(" ".join(_NAME.findall(line.text)))))
    here = (e for e in line.situation.entities if e.kind in (EntityKind.PERSON, EntityKind.ALLY))
    shops = (e.wording.words for e in offered if e.verb == "visit")
    if not lead and any(names & each for each in (*(e.own_words for e in here), *shops)):
        return []  # they can be found without leaving town
    notices = {e: tokens(f"{e.noun} {e.offers[0].note} {e.offers[0].aka}") for e in jobs}
    hits = {each: len(names.intersection(notice)) for each, notice in notices.items()}
    most = max(hits.values(), default=0)
    return [each for each in jobs if hits[each] == most] if most or lead else []


def _suits(errand: Candidate, line: TypedLine) -> bool:
    """Whether the line has all that the errand needs, and is not meant for somebody else."""
    situation = line.situation
    if errand.verb == "interrogate":
        another = line.called and line.called.words.isdisjoint(errand.wording.words)
        return errand.listed and not another
    if errand.verb == "sell":
        return not set(errand.wording.nouns).isdisjoint(line.words)
    if errand.verb != "pay":
        return True
    people = (e for e in situation.entities if e.kind in (EntityKind.PERSON, EntityKind.ALLY))
    others = [each for each in people if each.own_words.isdisjoint(errand.wording.aka)]
    another = any(e.own_words & {*line.words} or e.id == situation.spoken_to for e in others)
    numbered = any(word.isdecimal() for word in as_digits(line.words))
    return errand.counted and numbered and not another
