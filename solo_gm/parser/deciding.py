"""What to do with the ranked guesses at a line.

The likeliest is taken if it is likely enough for what it would cost. Otherwise the GM offers the
best few.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from solo_gm.core.actions import ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.datafiles.messages import say
from solo_gm.engine.people.model import Request
from solo_gm.parser import fallback, parts, weighing
from solo_gm.parser.plans import ideas
from solo_gm.parser.plans.reading import COMMAND as PLAN
from solo_gm.parser.readings import AskBack, NotUnderstood, Parsed, Reading
from solo_gm.parser.speech import reader as speech
from solo_gm.parser.weighing import IF_PLAIN, Guess, Ranking

MOST_READINGS = 3
MOST_TRIED = 7  # guesses, of which some come to the same reading or to none
# The least chance at which a guess is offered: in a question, beside what has been taken, and
# beside a reason why not.
WORTH_ASKING, WORTH_ADDING, WORTH_DOUBTING = 0.01, 0.04, 0.12
NO_RIVAL = 0.1  # the chance of all other moves together, below which a clear choice is played
LEAST_SHARE = 0.3  # below which a guess is not helped by others of its kind
CLEAR_LEAD = 1.3  # times the nearest rival's chance, below which it is not helped either
# These are seldom meant by a line that only has a word of theirs, so they need more to be offered.
_ASIDE = {"view rules": 0.4, "view sheet": 0.3, "offer order": 0.15}


def decide(ranking: Ranking) -> Parsed:
    (chance, best), rest = ranking[0], ranking[1:]
    rivals = (p for p, each in rest if not _goes_with(best, each))
    if chance > max(LEAST_SHARE, CLEAR_LEAD * next(rivals, 0)):
        chance += sum(p for p, each in rest if _goes_with(best, each))
    if best.question:
        readings = _readings([(1, best)], 0)
        raise AskBack(best.question, readings, readings[0].command if readings else None)
    for odds, rival in rest[:1] if best.kinds[0] == ideas.KIND else ():
        if odds > LEAST_SHARE and (deed := rival.proposed()):
            return _with_others(deed, [ranking[0], *rest[1:]])  # the author's own comes first
    if chance < best.needs and not _is_unrivalled(ranking):
        telling = [(p, each) for p, each in ranking if not _is_idle(each)]
        idle = [(p, each) for p, each in ranking if _is_idle(each) and p > LEAST_SHARE]
        readings = _readings([*telling[: MOST_TRIED - 1], *idle[:1]], WORTH_ASKING)
        # An answer beats a question back, and to ask somebody is also to turn to them.
        for odds, talk in [(p, e) for p, e in telling if e.kinds[-1] != "offer talk"][:1]:
            looks = talk.kinds[-1] == "view look at" and _is_idle(best)
            if (talk.only_talk or looks) and odds > WORTH_DOUBTING:
                return _with_others(talk.read(), telling[1:])
        if _is_idle(best) and best.needs < 1 and not _readings(telling, WORTH_DOUBTING):
            return _taken(best, rest)
        # A ruling waits for a yes, as a question would, and says what is at stake.
        ours = (speech.KIND, ideas.KIND)
        likely = [
            (p, e) for p, e in ranking if e.kinds[0] in ours and (e is best or p > LEAST_SHARE)
        ]
        stated = filter(is_a_ruling, _readings(likely[:1], 0))
        if ruling := best.proposed() or next(stated, None):
            return _with_others(ruling, ranking)
        if readings:
            raise _question(readings, ranking)
        if best.needs > 1:
            best = next(each for _, each in ranking if each.kinds == (fallback.KIND,))
    return _taken(best, rest)


def _goes_with(best: Guess, other: Guess) -> bool:
    """Whether the other guess is no rival, being much the same or only what is said beside it."""
    if best.kinds[0] in (speech.KIND, ideas.KIND):
        return other.kinds[0] == best.kinds[0]
    if best.kinds[-1].endswith("offer topic"):
        return other.kinds[-1] in ("matter", "remark") and not other.clues.get("by a part")
    return _is_idle(other) and any(map(best.clues.get, ("surely by a part", "just offered")))


def _is_idle(guess: Guess) -> bool:
    """Whether it would play nothing, or only colour or small talk."""
    small_talk = guess.kinds[-1] == "matter" and parts.is_small_talk(guess.read())
    idle = guess.kinds[-1] in (*ideas.IDLE, "remark", fallback.KIND) and not guess.only_talk
    return small_talk or idle


def _is_unrivalled(ranking: Ranking) -> bool:
    """Whether the best guess is a clear choice, and its only rivals would play nothing."""
    chance, best = ranking[0]
    rivals = sum(p for p, each in ranking[1:] if not _is_idle(each))
    return best.clear and chance > IF_PLAIN and rivals < NO_RIVAL and not best.proposed()


def _taken(best: Guess, rest: Ranking) -> Parsed:
    """The guess's reading. If it asks or refuses, the likely rivals are offered as well."""
    try:
        reading = best.read()
    except AskBack as asked:
        if not best.plain and (ruling := best.proposed()):
            return _with_others(ruling, rest)
        rivals = [e for e in _readings(rest, WORTH_ASKING) if e not in asked.readings]
        asked.readings += rivals[: MOST_READINGS - 1] if asked.readings else []
        listed = [(p, each) for p, each in rest[:1] if each.choice]
        cannot = asked.lead and asked.understood == PLAN
        if cannot and (choice := _readings(listed, WORTH_DOUBTING)):
            # No reason is given against a plan that one of the choices may carry out.
            ways = list(dict.fromkeys([*choice, *asked.readings]))
            raise AskBack(say("plans.how"), ways, asked.understood) from None
        raise
    except Refusal as refusal:
        vague = isinstance(refusal, NotUnderstood)
        least = WORTH_ASKING if vague else WORTH_ADDING if refusal.show_menu else WORTH_DOUBTING
        if not (rivals := _readings(rest, least)):
            raise
        if vague and is_a_ruling(rivals[0]) and rest[0][1].needs < weighing.NEVER:
            return _with_others(rivals[0], rest)
        lead = "" if vague else str(refusal).removesuffix(say("parser.you_can", reason=""))
        question = say("plans.or_else") if lead else say("parser.do_you_mean")
        raise AskBack(question, rivals, refusal.understood, lead=lead) from None
    return reading if best.choice else _with_others(reading, rest)


def is_a_ruling(reading: Parsed) -> bool:
    return isinstance(reading, Reading) and reading.action.kind is ActionKind.PLAN


def _with_others(reading: Parsed, rest: Ranking) -> Parsed:
    """A reading that costs nothing, with what else the line may have meant."""
    a_ruling = is_a_ruling(reading)
    kind = reading.action.kind if isinstance(reading, Reading) else None
    dull = (*ideas.IDLE, "remark", *(["matter", "oracle"] if kind is ActionKind.ASK else []))
    rest = [(p, each) for p, each in rest if each.kinds[-1] not in dull]
    likely = _readings(rest, WORTH_ADDING)
    if a_ruling and not likely:  # a faint guess is worth a line only if it is one of the choices
        likely = _readings([(p, e) for p, e in rest if e.choice], WORTH_ASKING)
    every = [*likely[:1], *reading.others[:1], *likely[1:], *reading.others[1:]]
    others = dict.fromkeys(each for each in every if not _is_much_the_same(each, reading))
    return replace(reading, others=tuple(others)[: MOST_READINGS - a_ruling])


def _is_much_the_same(one: Parsed, other: Parsed) -> bool:
    if isinstance(one, Reading) and isinstance(other, Reading) and is_a_ruling(one):
        plans = [
            (e.kind, e.target, e.approach, e.option in list(Request))
            for e in (one.action, other.action)
        ]
        return plans[0] == plans[1] and {*one.action.means} <= {*other.action.means}
    return one.command == other.command


def _readings(ranking: Ranking, least: float) -> list[Parsed]:
    found: dict[str, Parsed] = {}
    likely = (e for p, e in ranking[:MOST_TRIED] if p >= max(least, _ASIDE.get(e.kinds[-1], 0)))
    for guess in likely:
        for reading in _offered(guess) if len(found) < MOST_READINGS else ():
            found.setdefault(reading.command, replace(reading, others=()))
    return list(found.values())


def _offered(guess: Guess) -> Iterator[Parsed]:
    """The guess as a reading to offer, unless it would only be refused."""
    try:
        yield (guess.offered or guess.read)()
    except AskBack as asked:
        for each in asked.readings[:1]:
            gloss = say("plans.own_way", way=each.label) if each.label else each.gloss
            yield replace(each, label="", gloss=gloss)
    except Refusal:
        return


def _question(readings: Sequence[Parsed], ranking: Ranking) -> AskBack:
    """Asks which was meant. A likely guess that cannot be is told first, with its reason."""
    lead, offering = "", bool(ranking[0][1].choice)
    offering &= not any(map(ranking[0][1].clues.get, ("no evidence", "by a buried verb")))
    likely = (each for chance, each in ranking[:2] if chance > LEAST_SHARE)
    for guess in (each for each in likely if each.kinds[0] == ideas.KIND):
        try:
            guess.read()
        except Refusal as refusal:
            lead = "" if isinstance(refusal, AskBack) else str(refusal)
    verbs = [each.command.partition(" ")[0] for each in readings]
    alike = offering and len(verbs) == verbs.count(verbs[0]) > 1
    question = say("parser.which") if alike else say("parser.do_you_mean")
    question = say("plans.or_else") if lead else question
    understood = verbs[0] if verbs[1:] else readings[0].command
    return AskBack(question, readings, understood if offering else None, lead=lead)
