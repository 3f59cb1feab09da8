"""Every plot, country, site, beat and return, put together and checked."""

import re

import pytest

from solo_gm.core.streams import Streams
from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.check.checker import problems
from solo_gm.scenario.check.walk import parts
from solo_gm.scenario.generator.assemble import generate
from solo_gm.scenario.generator.brief import Figure, Recall, Visit
from solo_gm.scenario.generator.deck import Deck, record_picks
from solo_gm.scenario.generator.filling import fill, flags_in, slots_in
from solo_gm.scenario.generator.jobs import make_job
from solo_gm.scenario.generator.pieces import built_in_pieces
from solo_gm.scenario.model import Outcome
from support.sweeps import sized

PIECES = {system: built_in_pieces(system) for system in LEXICONS}
PLOTS = [(system, key) for system, pieces in PIECES.items() for key in pieces.plots]
COUNTRIES = [(system, key) for system, pieces in PIECES.items() for key in pieces.countries]
VOWS = [(system, key) for system, pieces in PIECES.items() for key in pieces.vows]
VOW_PLOTS, TRAILS = [v for v in VOWS if "-" in v[1]], [v for v in VOWS if "-" not in v[1]]
RETURNS = (
    *("friend", "grudge", "foe", "ambush", "faction-friend", "faction-foe", "place"),
    *("own-person-met", "own-person", "own-rival", "own-enemy", "own-missing", "own-hearsay"),
)
AT_A_SITE = {"place", "passed", "cleared", "acquaintance", "familiar", "recovered"}


def build(
    system, plot, country, seed, used=None, recalls=(), places=None, villain=None, visits=None
):
    pieces, used = PIECES[system], {} if used is None else used
    deck = Deck(Streams(seed), used)
    job = make_job(pieces, plot, country, deck, [], {"villain": villain} if villain else {})
    job.recalls += recalls
    job.visits = visits or {}
    scenario = generate(pieces, job, deck, [], places or {})
    record_picks(used, deck.picks)
    assert problems(scenario, LEXICONS[system]) == []
    assert not slots_in(scenario.model_dump())
    return scenario


@pytest.mark.parametrize(("system", "plot"), PLOTS)
def test_a_plot_makes_a_sound_adventure_in_every_country(system, plot):
    used = {}
    countries, first = PIECES[system].countries * 2, PIECES[system].plots.index(plot)
    # In the sample each plot starts one country further on, so all the countries are used.
    sample = [countries[(first + at) % len(countries)] for at in range(3)]
    for seed, country in enumerate(sized(sample, countries)):
        scenario = build(system, plot, country, seed, used)
        assert 8 <= len(scenario.scenes) <= 15
        ways = {frozenset((key, way.to)) for key, s in scenario.scenes.items() for way in s.exits}
        assert len(ways) >= len({key for way in ways for key in way}), "the map has no loop"
        for key, ending in scenario.endings.items():
            kinds = {memory.kind for memory in ending.remember}
            assert key == scenario.death or kinds & {"friend", "grudge", "foe"}, key
            assert ending.success or "blight" in kinds, key


@pytest.mark.parametrize(("system", "country"), COUNTRIES)
def test_every_site_of_a_country_comes_up_and_is_sound(system, country):
    pieces, used, seen = PIECES[system], {}, set()
    for seed in range(12):
        seen |= set(
            build(system, pieces.plots[seed % len(pieces.plots)], country, seed, used).scenes
        )
    assert set(pieces.country(country).sites) <= seen


@pytest.mark.parametrize("system", PIECES)
def test_every_beat_and_return_comes_up_and_is_sound(system):
    pieces, used = PIECES[system], {}
    lore, country = pieces.lore, pieces.countries[0]
    plot = next(key for key in pieces.plots if pieces.plot(key).villain == "known")
    kinds = {each["kind"] for each in lore.returns.values()}
    assert set(RETURNS) <= kinds
    who = Figure("Ann Other", "she")
    beaten, victor = (who, "did it", "a limp", ""), (who, "did it", "", "a hat")
    on_the_way = sorted(kinds - AT_A_SITE - {"escape"})
    sites = pieces.country(country).sites
    names = [re.sub("^The ", "the ", site["name"]) for site in sites.values()]
    places = {name: Recall("place", Figure(name), "did it") for name in names}
    for seed in range(20):
        known = victor if seed % 5 == 4 else beaten
        recalls = [Recall(kind, *known) for kind in on_the_way]
        own = Recall("own-place", who, "did it" * (seed % 2))
        visits = {key: Visit(lapsed=seed % 2) for key in sites} if seed < 8 else {}
        for some in (recalls[::2], [*recalls[1::2], own]):
            build(system, plot, country, seed, used, some, places, visits=visits)
    for kind in [*on_the_way, "own-place"]:
        build(system, plot, country, 0, {}, [Recall(kind, Figure("Ann Other"))])
    found = [Recall("found-place", Figure(name), "It is old.") for name in ("Aa", "the bb", "Cc")]
    for plot in pieces.plots:
        build(system, plot, country, 0, used, found)
    for role in ("home", "lair"):
        build(system, plot, country, 0, used, [Recall("own-place", who, role=role)])
    decks = {"beat": lore.beats, "return": lore.returns, "own": lore.sites}
    for kind, keys in decks.items():
        assert [key for key in keys if f"{kind}/{key}" not in used] == []


@pytest.mark.parametrize(("system", "country"), COUNTRIES)
def test_a_country_is_sound_with_every_site_as_it_was_left(system, country):
    pieces, used = PIECES[system], {}
    sites = pieces.country(country).sites
    visits = {key: Visit(sorted(flags_in(site)), [0, 1, 2]) for key, site in sites.items()}
    for seed in range(3):
        build(system, pieces.plots[seed * 5], country, seed, used, visits=visits)


def test_nothing_that_needs_the_open_air_comes_underground():
    pieces = PIECES["querulents"]
    lore = pieces.lore
    decks = {"beat": lore.beats, "return": lore.returns}
    airy = {f"{d}/{key}" for d in decks for key, each in decks[d].items() if "open_air" in each}
    used = {f"{d}/{key}": 1 for d in decks for key in decks[d]} | dict.fromkeys(airy, 0)
    friend = [Recall("friend", Figure("Ann Other", "she"), "did it")]
    build("querulents", pieces.plots[0], "underdeep", 1, used, friend)
    assert not any(used[key] for key in airy)
    build("querulents", pieces.plots[0], "desert", 1, used, friend)
    assert any(used[key] for key in airy)


def test_a_nemesis_gets_away_from_every_plot_but_the_finale():
    pieces, nemesis = PIECES["querulents"], Figure("Ann Other", "she", "the Gang")
    plots = [k for k in pieces.plots if pieces.plot(k).villain == "known" and "finale" not in k]
    assert len(plots) >= 8
    for plot in plots:
        recalls = [Recall("nemesis-1", nemesis)]
        scenario = build("querulents", plot, pieces.countries[0], 1, {}, recalls, villain=nemesis)
        remembered = [m for _, part in parts(scenario) for m in getattr(part, "remember", [])]
        assert ("gone", nemesis.name) not in [(each.kind, each.who) for each in remembered]


LONG = {"subject": "x" * 60, "subject:short": "x" * 24, "token": "the title to " + "x" * 60}


@pytest.mark.parametrize(("system", "plot"), VOW_PLOTS)
def test_a_vows_plot_is_sound_with_the_longest_names_and_no_pronouns(system, plot):
    pieces, (kind, part) = PIECES[system], plot.split("-")
    cast = {"adversary": Figure("y" * 60, short="y" * 24, id="person:y")}
    cast |= {"subject": Figure("x" * 60, short="x" * 24, id="person:x")} if kind == "find" else {}
    words = LONG | ({"subject": "x" * 200} if kind == "learn" else {})
    deck = Deck(Streams(1), {})
    job = make_job(pieces, plot, pieces.countries[0], deck, [], cast, words)
    scenario = generate(pieces, job, deck, [], {})
    assert problems(scenario, LEXICONS[system]) == []
    assert not slots_in(scenario.model_dump())
    if part == "opening":
        assert "yyy" not in job.title + job.blurb + job.rumour
        told = [each.text for key, each in scenario.endings.items() if key != scenario.death]
        assert all("y" * 24 in text for text in told)
        return
    draws = [sorted(each.draw) for each in scenario.scenes[scenario.start].happenings]
    assert sorted(pieces.trail(kind).reversals) in draws and ["forewarned", "setback"] in draws
    here = [e.name for s in scenario.scenes.values() for e in (*s.things, *s.people)]
    assert "y" * 60 in here
    assert {"find": LONG["subject"], "recover": LONG["token"]}.get(kind, "y" * 60) in here
    assert sum(ending.success for ending in scenario.endings.values()) > 1


@pytest.mark.parametrize(("system", "kind"), TRAILS)
def test_a_trail_has_a_line_for_every_moment_and_no_slot_that_nothing_fills(system, kind):
    trail = PIECES[system].trail(kind)
    always = {"subject", "subject:short", "token"}
    known = always | {"adversary", "adversary:short"}
    villain = {f"villain{form}" for form in ("", ":short", ":he", ":him", ":his")}
    for name in ("sworn", "kept", "failed", "forsaken", "hints", "leads"):
        lines, place = getattr(trail, name), {"country"} if name == "leads" else set()
        assert any(slots_in(line) <= always | place for line in lines), name
        assert slots_in(lines) <= known | place, name
    assert slots_in(trail.pitches) <= known | {"villain"}
    assert slots_in([trail.hooks, trail.signs]) <= known | villain | {"country"}
    assert slots_in([trail.setbacks, trail.reversals, trail.afterwards]) <= known | {"country"}
    for piece in trail.afterwards:
        Outcome.model_validate(piece)
    for key, sign in trail.signs.items():
        pieces, deck = PIECES[system], Deck(Streams(1), {})
        job = make_job(pieces, pieces.plots[0], pieces.countries[0], deck, [])
        job.meanwhile[key] = fill(sign, dict.fromkeys(slots_in(sign), "Ann"))
        assert problems(generate(pieces, job, deck, [], {}), LEXICONS[system]) == []


def test_a_twin_has_the_patrons_family_name():
    job = make_job(PIECES["fable"], "chase-the-posted-curse", "fen", Deck(Streams(3), {}), [])
    patron, twin = (job.cast[role].name.split() for role in ("patron", "first"))
    assert patron[-1] == twin[-1] and patron[0] != twin[0]
