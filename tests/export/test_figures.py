import random
from itertools import pairwise

import pytest

from solo_gm.export import maps
from solo_gm.export.book import illustrated
from solo_gm.export.charts import Chart
from solo_gm.export.fights import Series
from solo_gm.export.source import Source
from solo_gm.rulebooks.fable.combat import turn_order
from solo_gm.rulebooks.fable.combat.foes import Trait
from solo_gm.rulebooks.querulents.combat import rounds
from solo_gm.rulebooks.querulents.notation import MomentumTracker
from support.exports import play
from support.games import WELL, campaign

BRAWL = WELL.replace(
    'text = "A gobling sits in the bucket with its eyes shut."',
    'text = "Company."\nhappenings = [{ fight = "gobling" }]',
)


def drawn(played, kind):
    return [each for each in illustrated(Source(played, "", None, True)) if isinstance(each, kind)]


def figures(chart):
    return [plot.figures for plot in chart.plots]


def fight_it_out(played, seed, prefer=""):
    chooser = random.Random(seed)
    while played.now.game.adventure.battle or played.now.game.rolling:
        commands = [offer.command for offer in played.now.question.choices]
        # A foe who is spared or talked round is out of the fight, whatever its STAMINA.
        commands = [c for c in commands if not c.startswith(("flee", "spare", "parley", "surr"))]
        play(played, prefer if prefer in commands else chooser.choice(commands))
        yield played.now.game.party


@pytest.mark.parametrize(
    ("seed", "heroes", "foes", "dice", "prefer"),
    [
        (1, 1, 2, "auto", ""),
        (2, 3, 2, "auto", "auto"),
        (3, 2, 3, "auto", ""),
        (4, 1, 1, "manual", ""),
    ],
)
def test_stamina_is_what_the_rules_had_after_each_round(
    tmp_path, monkeypatch, seed, heroes, foes, dice, prefer
):
    after, next_round, is_over = {}, turn_order._next_round, turn_order.is_over

    def note(party, fight):
        everyone = party.heroes + [foe for foe in fight.foes if not foe.has(Trait.SPECTRAL)]
        after[fight.round] = [each.stamina.current for each in everyone]

    def watch_the_end(party, fight):
        if over := is_over(party, fight):
            note(party, fight)
        return over

    monkeypatch.setattr(turn_order, "_next_round", lambda *now: note(*now) or next_round(*now))
    monkeypatch.setattr(turn_order, "is_over", watch_the_end)
    text = BRAWL.replace('{ kind = "gobling" }', f'{{ kind = "gobling", count = {foes} }}')
    with campaign(tmp_path / "f.sqlite", seed=seed, heroes=heroes, text=text) as played:
        list(fight_it_out(play(played, f"set dice {dice}", "go down"), seed, prefer))
        (chart,) = drawn(played, Chart)
    assert chart.rounds == max(after)
    for charted, true in zip(figures(chart), zip(*after.values(), strict=True), strict=True):
        fell = next((at for at, stamina in enumerate(true) if stamina <= 0), len(true))
        assert charted == list(true[: fell + 1])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_momentum_is_what_the_board_showed_and_what_was_left(tmp_path, monkeypatch, seed):
    def held(field):
        return [f.momentum for f in field.fighters.values() if f.is_hero] + [field.dm_momentum]

    after, end_round = {}, rounds._end_round

    def watch(fight):
        after[fight.field.round] = held(fight.field)
        end_round(fight)

    monkeypatch.setattr(rounds, "_end_round", watch)
    with campaign(tmp_path / "q.sqlite", "querulents", seed) as played:
        first = play(played, "go north to the bridge").now.game.party
        for party in [first, *fight_it_out(played, seed)]:
            if party.fight and party.fight.agenda[0].what == "bid":
                after[party.fight.field.round - 1] = held(party.fight.field)
        (chart,) = drawn(played, Chart)
    assert chart.rounds == max(after)
    true = zip(*(after[nth] for nth in sorted(after)), strict=True)
    for plot, momentum in zip(chart.plots, true, strict=True):
        standing = len(plot.figures) - plot.fell
        assert plot.figures[:standing] == list(momentum[:standing])


def test_a_chart_is_to_scale():
    tally = MomentumTracker(foes=["the ogre"], fate="won", rounds=2)
    tally.fighters = {(True, "Isk"): Series("Isk", True, {0: 0, 2: 10}, 10)}
    chart = Chart(tally)
    assert chart.plots[0].points == [(30, 146), (188, 146), (346, 10)]
    assert [figure for figure, _ in chart.levels] == [0, 2, 4, 6, 8, 10]
    assert chart.summary == "Momentum by round: Isk from 0 to 10."
    assert (chart.title, chart.outcome) == ("Against the ogre", "Won in 2 rounds")


def test_a_map_has_the_places_found_the_route_and_the_fights(tmp_path):
    with campaign(tmp_path / "f.sqlite", text=BRAWL) as played:
        list(fight_it_out(play(played, "go down"), 1, "attack gobling"))
        (atlas,) = drawn(played, maps.Map)
    found = [(place.name, place.fights) for place in atlas.places]
    assert found == [("The Green", []), ("The Bottom of the Well", ["won"])]
    assert [road.both_ways for road in atlas.roads] == [False]


@pytest.mark.parametrize("seed", range(3))
def test_on_a_tangled_map_no_road_passes_under_a_place(seed):
    atlas, chooser, here = maps.Map(), random.Random(seed), 0
    for _ in range(80):
        here = max(0, here + chooser.randint(-2, 3))
        atlas.read_event({"type": "scene_entered", "scene": str(here), "name": f"Room {here}"})
    atlas.lay_out()
    corners = [place.corner for place in atlas.places]
    assert len(set(corners)) == len(corners) > 20
    for road in atlas.roads:
        for (x1, y1), (x2, y2) in pairwise(road.points):
            for x, y in ((x1 + (x2 - x1) * n / 20, y1 + (y2 - y1) * n / 20) for n in range(21)):
                assert 0 <= x <= atlas.width and 0 <= y <= atlas.height
                assert not any(
                    0 < x - left < maps.BOX_WIDTH and 0 < y - top < maps.BOX_HEIGHT
                    for left, top in corners
                )
