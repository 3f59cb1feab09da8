"""Querulents fights in which every target, bid and purchase is scripted."""

from dataclasses import dataclass, field

from solo_gm.core.events import Turn
from solo_gm.core.streams import Streams
from solo_gm.rulebooks.querulents import dmcs
from solo_gm.rulebooks.querulents.combat import round_steps, rounds
from solo_gm.rulebooks.querulents.combat.field import Fighter, Stance
from solo_gm.rulebooks.querulents.combat.fight import RoundStage, Step
from solo_gm.rulebooks.querulents.combat.tactics import Bidders, Move, Tactic
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero

ARENA = """
format = 1
id = "arena"
title = "Arena"
system = "querulents"
blurb = "A test."
start = "yard"
repeatable = true
goals = [{ text = "Win." }]
defeat = { text = "Beaten." }
death = "lost"
endings.won = { title = "Won", success = true, text = "Won." }
endings.lost = { title = "Lost", success = false, text = "Lost." }
clock = { name = "Sand", size = 9, pace = 20, marks = [{ at = 9, end = "lost" }] }
fights.drakes.foes = [{ kind = "steel-drake", count = 2 }]
fights.pit.foes = [{ kind = "goblin-archer", count = 2 }]
[scenes.yard]
name = "Yard"
text = "A yard."
exits = [{ to = "pit", way = "to the pit" }]
deeds = [{ do = "win", end = "won" }, { do = "attack drakes", fight = "drakes" }]
[scenes.pit]
name = "Pit"
text = "A pit."
happenings = [{ fight = "pit" }]
exits = [{ to = "yard", way = "to the yard" }]
"""


def hero(name, class_name, *powers, momentum=0, level=1, player=False):
    fighter = QuerulentsHero(name, class_name, {}, level=level, powers=list(powers)).fighter(0)
    fighter.id, fighter.momentum, fighter.player = name, momentum, player
    return fighter


def foe(name, *powers, attack=4, defense=4, threat=10, meat=9):
    return Fighter(
        name, name, False, name, "soldier", attack, defense, threat, threat, meat, list(powers)
    )


def sample(kind, count=1):
    return dmcs.make_fighters([(kind, dmcs.SAMPLES[kind])] * count)


@dataclass
class Script:
    """`bids` gives each fighter a target and its points on attack. Take Outs are always tried."""

    bids: dict
    buys: dict = field(default_factory=dict)

    def targets(self, field, fighter):
        return [Tactic(self.bids[fighter.id][0], 1, "")]

    def second_look(self, field, hero):
        return []

    def shares(self, field):
        return [Tactic({each.group: field.points(each) for each in field.leaders(False)}, 1, "")]

    def intents(self, field, foe, points):
        return [Tactic(Stance.BALANCED, 1, "")]

    def splits(self, field, fighter, points, intent):
        return [Tactic(self.bids[fighter.id][1], 1, "")]

    def tells(self, fighter, intent):
        return [Tactic(intent, 1, "")]

    def choices(self, field, options, otherwise):
        what = options[0].what
        wanted = self.buys.get(what, {} if isinstance(what, Move) else None)
        fits = [
            option
            for option in options
            if wanted is not None and all(getattr(option, k) == v for k, v in wanted.items())
        ]
        return [Tactic(fits[0] if fits else None, 1, "")]


def start(heroes, foes, dm_momentum=0):
    fight = rounds.start(heroes, foes)
    fight.field.dm_momentum = dm_momentum
    return fight


def play_round(fight, buys=None, **bids):
    """One whole round. Ids with a hyphen are given with an underscore."""
    script = Script({who.replace("_", "-"): bid for who, bid in bids.items()}, buys or {})
    turn = Turn(Streams(0))
    fight.field.round += 1
    # A step that nobody can take stops the fight at the end of this round.
    fight.agenda = [*round_steps.agenda(fight.field), Step(RoundStage.BID)]
    rounds.play_on(fight, Bidders(script, script, script), turn)
    assert fight.agenda.pop() == Step(RoundStage.BID)
    assert not fight.agenda
    return turn
