"""Reading a line as a parley, a call to yield, a surrender, or a prisoner's release."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.engine.improvise.model import Aim
from solo_gm.engine.things import records
from solo_gm.parser import phrase_lists
from solo_gm.parser.plans import cues, reading
from solo_gm.parser.readings import Reading
from solo_gm.parser.situation import Situation
from solo_gm.parser.syntax.sentences import WH, Sentence, all_words
from solo_gm.parser.vocabulary import NEGATIONS, vocabulary
from solo_gm.scenario.tags import Approach, Tag

_OURS = frozenset({"i", "we", "my", "our", "myself", "ourselves"})
_THEIRS = frozenset({"you", "your", "them", "their", "they", "him", "his", "he", "her", "she"})
_GOING = frozenset({"flee", "leave", "go", "back", "drop"})
_TREATS = frozenset({Tag.SHINY, Tag.EDIBLE, Tag.HEADY})


def read(said: Sequence[Sentence], situation: Situation) -> Reading | None:
    offers, words = situation.question.offers, all_words(said)
    give_up = next((each for each in offers if each.kind is ActionKind.SURRENDER), None)
    if give_up is None:
        return _freeing(said, situation)
    if not words or (words[0] in WH and not (said[0].spoken or _has("truce", words[:4]))):
        return None
    meant = [at for at in range(len(words)) if NEGATIONS.isdisjoint(words[max(0, at - 2) : at])]
    names = {w for e in situation.entities if e.kind is EntityKind.FOE for w in e.own_words}
    # A foe's name says nothing, even if it is the Final Demand.
    heard = phrase_lists.heard("parley", ["foe" if word in names else word for word in words])
    verbs = ((at, vocabulary().find(words[at:])) for at in meant)
    yields = next((at for at, verb in verbs if verb and "surrender" in verb.senses), None)
    to_a_foe = _is_said_to_a_foe(said, situation)
    spare = [each for each in situation.question.menu if each.kind is ActionKind.SPARE]
    granted = "granted" in heard and "demand" not in words
    if (granted or (to_a_foe and "mercy" in heard)) and len(spare) == 1:
        return Reading.of(spare[0])
    if "otherwise" in heard:
        return None
    if to_a_foe and ("mercy" in heard or _bids_them_go(said)):
        heard |= {"demand"} if "both" in words else {"demand", Approach.THREATEN}
    if yields is not None and not _is_a_demand(said, yields, heard, situation):
        return Reading.of(give_up)
    if yields is None and heard.isdisjoint(("truce", "demand", Approach.BRIBE)):
        if "trick" in heard or not _tells_the_foes(words, situation):
            return None
        heard |= {Approach.LIE} if "tale" in heard else set()
    plan = reading.sketch(words, situation)
    goods = tuple(each for each in plan.means if records.can_be_lost(each))
    offered = any(e.traits & _TREATS for e in goods) or vocabulary().any_is_a(words, "MONEY")
    sure = {each for each, weight in plan.weights.items() if weight >= cues.SURE}
    sure -= {Approach.BRIBE} if "truce" in heard and not goods else set()  # "I offer a truce"
    pressed = (Approach.BRIBE, Approach.THREATEN, Approach.LIE)
    approach = next((each for each in pressed if each in sure or each in heard), Approach.CHARM)
    approach = Approach.BRIBE if offered else approach
    means = goods if approach is Approach.BRIBE else plan.means
    plan = replace(plan, weights={approach: cues.SURE}, target=None, means=means, aim=Aim.SWAY)
    return reading.ruled(plan, situation)


def _is_said_to_a_foe(said: Sequence[Sentence], situation: Situation) -> bool:
    """Whether the line says "you" or calls a name, with no companion that it could be meant for."""
    words, foes = all_words(said), [e for e in situation.entities if e.kind is EntityKind.FOE]
    if not situation.allies.isdisjoint(words):
        return False
    theirs = {word for each in foes for word in each.own_words}
    ends = (part for e in said if e.parts[1:] for part in e.parts if len(part) <= 3)
    calls = any(
        (part[-1] in theirs or _has("address", part[-1:]))
        and not (part[1:] and vocabulary().find(part))
        and {"the", "from", "at", "on", "past"}.isdisjoint(part)
        for part in ends
    )
    return calls or _has("terms", words) or any(each.to_you and not each.asks for each in said)


def _has(name: str, words: Sequence[str]) -> bool:
    return name in phrase_lists.heard("parley", words, denied=True)


def _bids_them_go(said: Sequence[Sentence]) -> bool:
    """Whether it has a verb of going or of dropping, and the heroes neither go nor strike."""
    bidden = False
    for words in (each.words for each in said):
        for at in range(len(words)):
            verb, before = vocabulary().find(words[at:]), words[:at]
            sense = verb.senses[0] if verb and verb.senses else ""
            ours = "both" not in before and not {"i", "we", "us"}.isdisjoint(before)
            if (sense == "attack" and (ours or not bidden)) or (sense in _GOING and ours):
                return False
            bidden |= sense in _GOING
    return bidden


def _tells_the_foes(words: Sequence[str], situation: Situation) -> bool:
    """Whether the line tells the foes something, and strikes no blow while it does."""
    book, foes = vocabulary(), [e for e in situation.entities if e.kind is EntityKind.FOE]
    theirs = {"them", "him", "her"}.union(*(each.own_words for each in foes))
    told = (words[at + 1 : at + 3] for at, word in enumerate(words) if word in ("tell", "inform"))
    if all(theirs.isdisjoint(each) for each in told):
        return False
    verbs = (book.find(words[at:]) for at in range(len(words)))
    return not any(verb and verb.senses[:1] in (("attack",), ("flee",)) for verb in verbs)


def _is_a_demand(said: Sequence[Sentence], at: int, heard: set[str], situation: Situation) -> bool:
    """Whether it is the foes who are to give up, by whom the words nearest the verb point to."""
    words, foes = all_words(said), [e for e in situation.entities if e.kind is EntityKind.FOE]
    theirs = _THEIRS.union(*(each.own_words for each in foes))
    starts = accumulate(len(part) for each in said for part in each.parts)
    if at and words[at] in ("surrender", "yield"):
        if words[at - 1] in ("i", "we"):
            return False
        if at in starts or words[at - 1] == "so":  # with no subject of its own, it is an order
            return True
    given_up = takewhile(lambda word: word != "with", words[at + 1 : at + 3])
    whose = [word for word in given_up if word in ("my", "our", "your", "their")]
    for word in (*whose, *reversed(words[:at])):
        if word in _OURS or word in theirs:
            return word in theirs or ("demand" in heard and not whose)
    called = at == 0 and not theirs.isdisjoint(words[1:4]) and "to" not in words[1:3]
    # After other orders with no "I" to them, it is one more.
    called = called or _is_shouted(said, at) or at > 3
    return called or bool(heard & {"demand", Approach.THREATEN}) or said[0].spoken


def _is_shouted(said: Sequence[Sentence], at: int) -> bool:
    """Whether the verb is an order to somebody, as in "Yield, dog!"."""
    first = said[0]
    if not _OURS.isdisjoint(first.words) or "to" in first.parts[0]:
        return False
    calls = at == 0 and any(len(part) <= 2 for part in first.parts[1:])
    return calls or first.text.endswith("!") or any(each.to_you for each in said)


def _freeing(said: Sequence[Sentence], situation: Situation) -> Reading | None:
    """Letting the prisoners go by telling them so, as in "You can go"."""
    offer = next((o for o in situation.question.menu if o.kind is ActionKind.SPARE), None)
    told = (each.words for each in said if offer and each.words[:1] in (["you"], ["off"]))
    verbs = (vocabulary().find(words) for words in told)
    return Reading.of(offer) if offer and any(v and "set-free" in v.senses for v in verbs) else None
