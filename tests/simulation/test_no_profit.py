"""No plan or handling pays twice in one place, on the spot or after going out and back.

There are only so many plans and places, so nothing can be raised without bound. A plan that moves
the clock each time may pay again. Between rounds the clock is wound back, so that it ends nothing.
"""

from collections import Counter
from contextlib import suppress
from itertools import islice

import pytest

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Stream, Streams
from solo_gm.engine import entities, step
from solo_gm.engine.adventure import deeds
from solo_gm.engine.people import talk
from solo_gm.engine.people.model import Request
from solo_gm.engine.stage import Stage
from solo_gm.scenario.tags import Approach
from solo_gm.simulation.improviser import improviser, whims
from support.games import SYSTEMS, Table
from support.improvising import opening
from support.yard import YARD

ROUNDS = 3
NOT_WEALTH = ("debt", "stamina", "luck")


class Profiteer:
    """Repeats one routine of plans and handling, and counts how often each pays."""

    def __init__(self, now, seed):
        self.game, self.content, self.whim = now.game, now.content, Streams(seed)
        self.paid, self.played = Counter(), 0

    @property
    def stage(self):
        return Stage(self.game, self.content)

    def wealth(self):
        rules = self.content.rules
        stakes = (each for each in rules.lexicon.stakes if each not in NOT_WEALTH)
        return Counter({each: rules.resources.amount(self.game.party, each) for each in stakes})

    def play(self, action):
        self.game, _ = step.step(self.game, action, self.content)

    def play_on(self):
        asked = step.question(self.game, self.content)
        self.play(improviser(self.stage, asked, self.whim).action)

    def see_it_through(self):
        """Accepts the ruling, and fights whatever comes of it."""
        while self.game.adventure.plan or self.content.rules.heroes.pending_question(
            self.game.party
        ):
            self.play_on()

    def routine(self):
        """Whims, every request of somebody, and a plan for each deed that one could come to."""
        stage, here = self.stage, entities.here(self.stage)
        actions = [each.action for each in islice(whims(stage, self.whim), 12)]
        people = [each for each in here if each.alive]
        open_deeds = [] if stage.between_adventures else deeds.at_hand(stage)
        for person in self.whim.sample(Stream.PLAYER, people, min(1, len(people))):
            actions += [Action(ActionKind.PLAN, person.id, r, approach="charm") for r in Request]
            open_deeds += talk.topics_of(stage, person.id)
        for each in open_deeds:
            target = next((e.id for e in here if e.name == each.deed.target), each.person)
            approach = (each.deed.approach or [self.whim.pick(Stream.PLAYER, list(Approach))])[0]
            actions.append(Action(ActionKind.PLAN, target, approach=approach))
        return self.whim.sample(Stream.PLAYER, actions, len(actions))

    def try_for_profit(self, action):
        before, wealth = self.game.adventure, self.wealth()
        with suppress(Refusal):
            self.play(action)
        if self.game.adventure is before:
            return
        deed = self.game.adventure.plan.deed if self.game.adventure.plan else ""
        self.see_it_through()
        self.played += 1
        if self.wealth() - wealth and self.game.adventure.clock == before.clock:
            self.paid[before.scene, before.facing, deed or action] += 1

    def go(self, wanted):
        """Takes a way that leads to one of those scenes, if there is one."""
        ways = [o.action for o in step.question(self.game, self.content).offers if o.verb == "go"]
        for way in [each for each in ways if each.target.partition(":")[2] in wanted][:1]:
            self.play(way)
            self.see_it_through()

    def work_the_place(self):
        routine, start = self.routine(), self.game.adventure
        for done in range(ROUNDS):
            for action in routine:
                if self.game.adventure.ending != start.ending:
                    return
                self.try_for_profit(action)
                self.game.adventure.clock = start.clock
            if done and not self.game.adventure.ending:
                self.go([each.to for each in self.stage.scene.exits])
                self.go([start.scene])


def profiteer_at_work(system, seed):
    """It works a place every few moves of one adventure, and then the town."""
    player = Profiteer(opening(system, seed), seed)
    while not player.game.adventure.ending:
        player.work_the_place()
        for _ in range(8):
            if not player.game.adventure.ending:
                player.play_on()
                player.see_it_through()
    while not player.game.at_leisure:
        player.play_on()
        player.see_it_through()
    player.work_the_place()
    return player


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_pays_twice(system, seed):
    player = profiteer_at_work(system, seed)
    assert player.played > 20
    assert [each for each, times in player.paid.items() if times > 1] == []


@pytest.mark.parametrize(
    ("terms", "times"),
    [("", 1), (", repeatable = true", ROUNDS), (", repeatable = true, time = 1", 0)],
)
def test_a_deed_that_an_author_lets_a_plan_repeat_for_nothing_is_noticed(terms, times):
    deed = f'do = "shake it", approach = "force", target = "the anvil", gain.coins = 1{terms}'
    text = YARD.replace("SYSTEM", "fable").replace("TEST", "climb")
    player = Profiteer(Table(text.replace("deeds = [", f"deeds = [{{ {deed} }}, ", 1)).now, 1)
    player.work_the_place()
    assert player.paid.total() == times
