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
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.vocabulary import vocabulary

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")


def read(line: TypedLine) -> Reading | None:
    words, situation = line.words, line.situation
    heard = {
        name for at in range(len(words)) for _, name in phrase_lists.starting("errands", words[at:])
    }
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
    shut = (each.reason for each in situation.candidates if each.verb == "rest")
    if heard == {"rest"} and (reason := next(shut, "")):
        raise Refusal(reason)
    found = [each for each in offered if each.verb in heard and _suits(each, line)]
    return Reading.of(arguments.settle(found[0], words)) if len(found) == 1 else None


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
    if errand.verb != "pay":
        return True
    people = (e for e in situation.entities if e.kind in (EntityKind.PERSON, EntityKind.ALLY))
    others = [each for each in people if each.own_words.isdisjoint(errand.wording.aka)]
    another = any(e.own_words & {*line.words} or e.id == situation.spoken_to for e in others)
    numbered = any(word.isdecimal() for word in as_digits(line.words))
    return errand.counted and numbered and not another
