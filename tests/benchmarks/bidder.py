"""The DM's strength against each policy, what tells are worth, and the bidder's speed."""

import time
from statistics import median

from solo_gm.core.events import Turn
from solo_gm.core.streams import Streams
from solo_gm.rulebooks.options import Difficulty
from solo_gm.rulebooks.querulents import dmcs
from solo_gm.rulebooks.querulents.bidder.bidder import bidders
from solo_gm.rulebooks.querulents.combat import bidding, encounters, rounds
from solo_gm.rulebooks.querulents.heroes import QuerulentsHero
from solo_gm.rulebooks.querulents.simulation import POLICIES, Matchup, fight_once
from solo_gm.simulation.tally import Bout, tally
from solo_gm.tables.table import built_in_rows

RUNS = 1000
SEED = 1
SHOWN = [name for name in POLICIES if name != "all-defense"]


def measure(match):
    streams, tables = Streams(SEED), built_in_rows()
    bouts, tells = [], []
    started = time.process_time()
    for _ in range(RUNS):
        turn = Turn(streams, tables)
        field = fight_once(match, turn).field
        bouts.append(Bout(bool(field.side(True)), field.round))
        tells += [not bid.bluffed for e in turn.events if e.type == "bids_revealed" for bid in e.dm]
    result, speed = tally(bouts), RUNS / (time.process_time() - started)
    return (
        f"{match.difficulty:5} {match.policy:12} "
        f"wins {result['hero_wins']:6.1%}  "
        f"rounds {result['median_rounds']:g}/{result['max_rounds']:<3}"
        f"true tells {sum(tells) / len(tells):.0%}  {speed:.0f} fights/s"
    )


def bid_for_eight_foes(seed):
    """Targets, tells and the sealed bids of eight regulars against four heroes, in seconds."""
    turn, hard = Turn(Streams(seed), built_in_rows()), bidders(Difficulty.HARD)
    foes = [("foe", encounters.random_dmc(3, dmcs.Rank.REGULAR, turn)) for _ in range(8)]
    classes = ["warrior", "assassin", "wizard", "warpriest"]
    heroes = [QuerulentsHero(name, name, {}).fighter(place) for place, name in enumerate(classes)]
    fight = rounds.start(heroes, dmcs.make_fighters(foes))
    for place, hero in enumerate(heroes):
        fight.field.targets[hero.id] = [f"foe-{place}"]
        bidding.seal(fight, hero, 5, hero.pool)
    started = time.perf_counter()
    for foe in fight.field.side(False):
        bidding.declare(fight, foe, hard, turn)
    bidding.give_tells(fight, hard, turn)
    bidding.reveal(fight, hard, turn)
    return time.perf_counter() - started


if __name__ == "__main__":
    print(f"A bid for eight foes: {median(map(bid_for_eight_foes, range(200))) * 1000:.1f} ms")
    matches = [Matchup(difficulty=each, policy=name) for each in Difficulty for name in SHOWN]
    for match in matches:
        print(measure(match), flush=True)
