"""A risky action of the player's own devising. Its stakes are put to them before it is tried.

HOUSE: one a scene. A pass earns an edge, and a failure costs time or a bruise.
"""

from dataclasses import replace
from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Cost, Shown, decline
from solo_gm.core.questions import Question
from solo_gm.core.text import capital
from solo_gm.engine.adventure import deeds, outcomes
from solo_gm.engine.events import AttemptDropped, AttemptRuled, AttemptSettled, DownsideFelt
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Venture
from solo_gm.narration.menus import time_words
from solo_gm.rulebooks.terms import Improvising, Trial, TrialOption, TrialResult
from solo_gm.scenario.model import Setting

BRIBE = "bribe"
BRUISE = 1
# The manners that make a venture, and what gives the edge if it comes off.
EDGES = {
    "climb": "the view from above",
    "swim": "a look from the water",
    "force": "your blood being up",
    "tinker": "knowing how things work here",
    "hide": "watching unseen",
    "scout": "your scouting",
    "recall": "what you remembered",
    "rig": "your contraption",
    "distract": "the distraction",
    "charm": "a friendly word",
    "bluff": "being believed",
    "intimidate": "being feared",
    "pilfer": "what was in those pockets",
    "bribe": "a word that you paid for",
}
_BRUISING = ("climb", "swim", "force")


def propose(stage: Stage, venture: Venture) -> bool:
    """False if there is nothing to be won or lost by it."""
    if stage.adventure.ending or stage.rules.ventures.terms is None:
        return False
    if venture.manner == BRIBE and not _terms(stage).money:
        venture.manner = "charm"
    if not _asked(stage, venture).offers:
        return False
    stage.adventure.venture = venture
    stage.turn.log(AttemptRuled(venture.manner))
    return True


def question(stage: Stage, venture: Venture, otherwise: Question) -> Question:
    """The rest of the scene stays open, off the menu."""
    asked = _asked(stage, venture)
    drop = decline(lambda turn: turn.log(AttemptDropped()), "think again")
    rest = [replace(offer, shown=Shown.NOWHERE) for offer in otherwise.offers]
    forms = [replace(form, shape="") for form in otherwise.forms]
    offers = [*asked.offers, drop, *rest]
    return replace(otherwise, offers=offers, prompt=asked.prompt, panel=None, forms=forms, topic="")


def _terms(stage: Stage) -> Improvising:
    terms = stage.rules.ventures.terms
    assert terms, "a venture is proposed only where the rules have terms for one"
    return terms


def _asked(stage: Stage, venture: Venture) -> Question:
    rules, party = stage.rules, stage.game.party
    if stage.adventure.battle:
        return rules.ventures.stunt(party, venture.manner, venture.foe)
    if rules.heroes.pending_question(party):
        raise Refusal("First answer the question.")
    alike, own = _alike(stage, venture), _own(stage, venture)
    if not alike.offers:
        return own
    # Where each way of trying takes a line, the adventure's own deed is the better use of them.
    if len(own.menu) != 1:
        return replace(alike, prompt="That is one way at what stands before you. It takes:")
    prompt = f"{own.prompt} Or go straight at what stands before you."
    return Question(own.offers + alike.offers, prompt)


def _alike(stage: Stage, venture: Venture) -> Question:
    """The deeds of the adventure's that take the same kind of Test."""
    tests = _terms(stage).tests
    fitting = [
        chance
        for chance in deeds.at_hand(stage)
        if chance.deed.test
        and (chance.deed.test == tests.get(venture.manner) or (not tests and chance.settles))
    ]
    return Question(deeds.question(stage, fitting, folded=False).offers)


def _own(stage: Stage, venture: Venture) -> Question:
    rules, party, terms = stage.rules, stage.game.party, _terms(stage)
    if stage.is_done(stage.key("venture")) or rules.ventures.has_edge(party):
        return Question([])
    if venture.manner == BRIBE:
        if not rules.resources.amount(party, terms.money):
            raise Refusal("You have nothing to pay with.")
        ways, prompt = [TrialOption()], f"{capital(terms.bribe)} buys {terms.edge}."
    else:
        ways = rules.trials.options(party, _trial(stage, venture))
        cost = f"{BRUISE} {terms.health.upper()}" if _hurts(stage, venture) else ""
        prompt = terms.stakes.format(edge=terms.edge, cost=cost or time_words(1, stage.time_left))
    price = (Cost(terms.money, 1),) if venture.manner == BRIBE else ()
    offers = [
        way.offer(Action(ActionKind.ACCEPT), partial(_try, stage, venture, way.spend), "try", "it")
        for way in ways
    ]
    offers = [replace(each, cost=price, aka="go ahead") for each in offers]
    return Question(offers, prompt)


def _trial(stage: Stage, venture: Venture) -> Trial:
    """Putting something that is to hand to use gives Advantage."""
    tag = _terms(stage).tests.get(venture.manner, venture.manner)
    outdoors = stage.scene.setting is not Setting.EXPLORING
    helps = stage.advantages({}, tag)
    return Trial(tag, helps, outdoors=outdoors, optional=True, prop=venture.prop)


def _hurts(stage: Stage, venture: Venture) -> bool:
    """Never the last of a hero's strength: a venture is no way to be knocked out."""
    health = _terms(stage).health
    hardy = bool(health) and stage.rules.resources.amount(stage.game.party, health) > BRUISE
    return hardy and venture.manner in _BRUISING


def _try(stage: Stage, venture: Venture, spend: tuple[str, ...], turn: Turn) -> None:
    rules, party, terms = stage.rules, stage.game.party, _terms(stage)
    stage.first_time(stage.key("venture"))
    hurts = _hurts(stage, venture)
    if venture.manner == BRIBE:
        rules.resources.change(party, terms.money, -1, turn)
        player = rules.heroes.player_id(party)
        verdict = TrialResult(True, rules.heroes.living(party)[0], hero_id=player)
    else:
        verdict = rules.trials.resolve(party, _trial(stage, venture), spend, turn)
    edge = EDGES[venture.manner] if verdict.passed else ""
    told = (venture.manner, venture.thing, venture.person, verdict.passed)
    turn.log(AttemptSettled(verdict.who, *told, edge, terms.edge))
    if verdict.passed:
        rules.ventures.give_edge(party, verdict.hero, edge)
    elif hurts and _hurts(stage, venture):  # whoever took the Test is now the one in front
        rules.resources.change(party, terms.health, -BRUISE, turn)
    else:
        outcomes.advance_clock(stage, 1, "deed")
    if verdict.downside:
        turn.log(DownsideFelt(verdict.downside, "start"))
    deeds.pay_for(stage, verdict, 0)
