"""Reading the rulebooks' own moves where they are said in character, by a telling phrase."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from solo_gm.core.actions import ActionKind
from solo_gm.core.entities import EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.offers import Offer
from solo_gm.core.text import listing
from solo_gm.core.words import meaningful, tokens
from solo_gm.datafiles.messages import say
from solo_gm.parser import free_text, phrase_lists
from solo_gm.parser.answering import answers
from solo_gm.parser.line import TypedLine, typed_line
from solo_gm.parser.match import arguments
from solo_gm.parser.match import offers as matching
from solo_gm.parser.names import Nameable
from solo_gm.parser.readings import AskBack, Reading
from solo_gm.parser.situation import PRONOUNS, Situation
from solo_gm.parser.syntax.sentences import WH, Sentence, plain_words
from solo_gm.parser.vocabulary import NEGATIONS, vocabulary

FILE = "moves"
A_FEW = 4  # telling words; an answer to a ruling that has more is a new plan
_BLOWS = frozenset({"attack", "subdue", "force", "cut"})
_HOLDING_BACK = frozenset({"decline", "spare", "flee", "surrender"})


@dataclass(frozen=True)
class _Said:
    """A line, with the lists whose phrases it has."""

    line: TypedLine

    @cached_property
    def affirmed(self) -> list[str]:
        """The words of its sentences that have no "not"."""
        said = (each.words for each in self.line.said)
        return [word for words in said if {"not", "never"}.isdisjoint(words) for word in words]

    @cached_property
    def heard(self) -> set[str]:
        return phrase_lists.heard(FILE, self.affirmed)

    @cached_property
    def senses(self) -> set[str]:
        return {sense for each in self.line.meant for sense in each.senses[:1]}

    def named(self, kind: EntityKind) -> list[Nameable]:
        """Those of a kind whom it names, less any that it names less fully than another."""
        here = [each for each in self.line.situation.entities if each.kind is kind]
        hits = {each: each.words.intersection(self.line.words) for each in here}
        return [e for e in here if hits[e] and not any(hits[e] < each for each in hits.values())]


def read(text: str, situation: Situation) -> Reading | None:
    if not any(map(str.isalpha, text)):
        return None
    said = _Said(line := typed_line(text, situation))
    asked = [each for each in line.questions if not _is_a_request(each)]
    wonders = any(not each.polite or each.gist[0] in WH for each in asked)
    hedges = line.main.hedged and (asked or not line.questions)
    if wonders or hedges or vocabulary().any_is_a(line.words, "DOUBT"):
        return None
    if offer := _ability(said) or _answer_in_a_fight(said):
        return Reading.of(offer)
    if offer := _job(said):
        then = (each for each in line.said[1:] if not (each.spoken or _job_in(each)))
        return Reading.of(
            offer, " ".join(each.text for each in then if each.words[0] in ("i", "we"))
        )
    return _orders(said)


def _is_a_request(question: Sentence) -> bool:
    starts = (" ".join(part[:2]) for part in question.parts)
    return any(each in ("could you", "can you", "would you", "will you") for each in starts)


def _ability(said: _Said) -> Offer | None:
    """The way past an obstacle, or the yes to a ruling, by the Ability that the line describes."""
    line, situation = said.line, said.line.situation
    paid = [
        each
        for each in situation.candidates
        if each.kind in (ActionKind.ACCEPT, ActionKind.DEED)
        if each.offers[0].action.spend and all(offer.manner for offer in each.offers)
    ]
    if not paid or line.sense == "look" or line.words[0] in ("ask", "tell"):
        return None
    if situation.grammar.refuses_to_spend(line.words):
        return None
    ruled = paid[0].kind is ActionKind.ACCEPT
    if ruled and situation.fighting and said.named(EntityKind.FOE):
        return None  # "the prodder, with all my strength" is a bid
    if paid[1 + ruled :] or matching.is_a_deed(line):
        return None  # the line has to say which deed
    if not ruled and any(
        e.verb == "try" and e not in paid and _names(line, e.noun) for e in situation.candidates
    ):
        return None
    telling = set(meaningful(said.affirmed)) - situation.allies
    ways = paid[-1 if len(telling) > A_FEW else 0].offers
    asked = said.heard.union(arguments.spent(said.affirmed, ways, situation.grammar))
    meant = [each for each in ways if asked.intersection(each.action.spend)]
    if ruled and not meant and "thrift" in said.heard:
        return situation.question.menu[-1]
    if meant or len(allies := said.named(EntityKind.ALLY)) != 1:
        return meant[0] if len(meant) == 1 else None
    theirs = [each for each in paid[0].offers if each.spender == allies[0].name]
    plan = situation.stage.adventure.plan
    urged = plan and plan.approach in line.plan.weights and line.called and len(telling) < A_FEW
    if not (theirs and ("delegate" in said.heard or urged)) or line.clues["has a not"]:
        return None
    if theirs[1:] and not ruled:
        raise AskBack(say("parser.which_way"), list(map(Reading.of, theirs)), paid[0].stem)
    return theirs[0]


def _names(line: TypedLine, deed: str) -> bool:
    return set(meaningful(plain_words(deed))) <= set(line.words)


def _answer_in_a_fight(said: _Said) -> Offer | None:
    """The answer to a question about taking out, being taken out, defending or Momentum."""
    situation, words = said.line.situation, said.line.words
    if not (situation.fighting and situation.closed) or situation.stage.adventure.plan:
        return None
    *menu, decline = situation.question.menu
    verb = menu[0].verb if menu else ""
    if verb == "avoid" and not situation.grammar.amount(words, 99):
        defies = words == ["never"] or verb in phrase_lists.heard(FILE, words, denied=True)
        return menu[0] if defies else None
    if not NEGATIONS.isdisjoint(words):
        return None
    if verb == "give":
        return _transfer(said)
    if verb == "defend" and "abandon" in said.heard:
        return None if verb in said.heard else decline
    if words[0] == verb:
        return None  # it is the command itself, which is read more exactly
    if verb not in ("take", "defend") or (verb == "take" and said.senses & _HOLDING_BACK):
        return None
    aimed = said.named(EntityKind.FOE) or PRONOUNS.intersection(words) or not said.line.main.object
    if verb not in said.heard and not (verb == "take" and said.senses & _BLOWS and aimed):
        return None
    for kind in (EntityKind.FOE, EntityKind.ALLY) if verb == "defend" else (EntityKind.FOE,):
        if named := said.named(kind):
            menu = [each for each in menu if _is_about(each, named)]
    return menu[0] if len(menu) == 1 else None


def _is_about(offer: Offer, named: Sequence[Nameable]) -> bool:
    return any(each.id in (offer.action.target, *offer.action.means) for each in named)


def _transfer(said: _Said) -> Offer | None:
    """Momentum that passes between the speaker and the one companion whom the line names."""
    situation, allies = said.line.situation, said.named(EntityKind.ALLY)
    if len(allies) != 1 or len(way := said.heard & {"receive", "bestow"}) != 1:
        return None
    pair = (situation.you, allies[0].name)
    taker, giver = pair if "receive" in way else reversed(pair)
    for each in situation.candidates:
        first, _, source = each.noun.partition(" from ")
        if each.verb == "give" and first.startswith(taker) and source.startswith(giver):
            # "Finish them both" is no amount.
            words = [word for word in said.line.words if word != "both"]
            unsaid = situation.grammar.amount(words, 99) is None
            return each.offers[0] if unsaid else arguments.by_amount(each, words)
    return None


def _job_in(sentence: Sentence) -> bool:
    return "job" in phrase_lists.heard(FILE, sentence.words)


def _job(said: _Said) -> Offer | None:
    line = said.line
    if "job" not in said.heard or line.enquires or not {"not", "no"}.isdisjoint(line.words):
        return None
    return next(filter(answers.accepts_a_job, line.situation.question.menu), None)


def _orders(said: _Said) -> Reading | None:
    """An order to several companions: that to the first, with the others' left over."""
    line, situation = said.line, said.line.situation
    orders = (each for each in situation.question.offers if each.verb == "order")
    under_orders = {tokens(each.noun)[0] for each in orders}
    allies = [e for e in situation.entities if e.kind is EntityKind.ALLY]
    named = said.named(EntityKind.ALLY) or (allies if "everyone" in said.heard else [])
    named = [each for each in named if each.own_words & under_orders]
    # "Lark, shields up!" would otherwise be the hero's own bid.
    freed = "free" in said.heard
    guards = named and line.called and (freed or "defend" in said.senses) and not situation.closed
    if not ((named[1:] or guards) and (situation.fighting or line.words[0] == "order")):
        return None
    whom = {*situation.allies, "order", "both", "you", "two", "three", "everyone", "everybody"}
    parts = [part for each in line.said for part in each.parts]
    called = [part for part in parts if not whom.isdisjoint(part[:3])]
    if not called or not {"i", "we"}.isdisjoint(line.words):
        return None
    first, *later = line.said
    singly = bool(later and named[1:]) and len(situation.allies.intersection(first.words)) == 1
    if singly:  # each has a sentence of their own
        parts = list(first.parts)
        named.sort(key=lambda each: each.own_words.isdisjoint(first.words))
    told = [word for part in parts for word in _without_address(part, whom)]
    if told[:1] in (["on"], ["at"]):
        told[0] = "attack"
    try:
        order = free_text.read(
            " ".join(["order", named[0].name, *(["free"] if freed else told)]), situation
        )
    except Refusal:
        return None
    if not (isinstance(order, Reading) and order.action.kind is ActionKind.ORDER):
        return None
    if not named[1:]:
        return order
    if singly:
        return replace(order, left=" ".join(each.text for each in later))
    others = listing([each.name for each in named[1:]])
    return replace(order, left=order.command.replace(named[0].name, others, 1))


def _without_address(part: Sequence[str], whom: set[str]) -> Sequence[str]:
    """The words after any that say who is spoken to, such as "both of you"."""
    small = whom | {"and", "of", "all", "the", "lot", "tell", "to"}
    size = next((at for at, word in enumerate(part) if word not in small), len(part))
    return part if whom.isdisjoint(part[:size]) else part[size:]
