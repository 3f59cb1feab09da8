"""Parley, surrender, quarter and prisoners."""

import pytest

from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Streams
from solo_gm.rulebooks.fable.combat.foes import Hold
from solo_gm.rulebooks.querulents.combat.fight import RoundStage, Step
from solo_gm.rulebooks.querulents.combat.tactics import Move
from solo_gm.simulation.players import PLAYERS
from support.games import SYSTEMS, Table

FORD = """
format = 1
id = "the-ford"
title = "The Ford"
system = "SYSTEM"
blurb = "A ford."
goals = [{ text = "Cross." }]
start = "lane"
defeat = { text = "You come round.", time = 2 }
death = "late"
clock = { name = "Dusk", size = 8, pace = 20, marks = [{ at = 8, end = "late" }] }
endings.over = { title = "Over", success = true, text = "Over.", remember = [FATED] }
endings.late = { title = "Late", success = false, text = "Too late." }

[scenes.lane]
name = "The Lane"
text = "A lane."
exits = [{ to = "ford", way = "to the ford" }]

[scenes.ford]
name = "The Ford"
text = "A ford."
happenings = [{ fight = "toll" }]
exits = [{ to = "lane", way = "to the lane" }, { to = "bank", way = "across", when = "open" }]

[scenes.bank]
name = "The Bank"
text = "A bank."
exits = [{ to = "ford", way = "to the ford" }]
deeds = [{ do = "sit down", text = "You sit.", end = "over" }]

[fights.toll]
FOES
surprise = []
spared = "They all live."
won = { text = "They are beaten.", set = "open", remember = [GONE] }
fled = { text = "You run.", go = "back", time = 1 }
"""
BANDS = {"fable": "footpad", "querulents": "goblin-archer"}
LEADERS = {
    "fable": 'grade = "boss"\nleader = { name = "Grub", weapon = "pail" }\nband = ["footpad"]',
    "querulents": 'grade = "boss"\nleader = { name = "Grub" }',
}
GRUB = '{ kind = "gone", who = "Grub" }'
both = pytest.mark.parametrize("system", SYSTEMS)


def ford(system="fable", foes="", kind="", gone="", fated="", seed=1, **options):
    foes = foes or f'foes = [{{ kind = "{kind or BANDS[system]}", count = 2 }}]'
    text = FORD.replace("SYSTEM", system).replace("FOES", foes)
    table = Table(text.replace("GONE", gone).replace("FATED", fated), seed=seed, **options)
    if system == "fable":
        hero = table.game.party.heroes[0]
        hero.skill, hero.stamina.initial, hero.stamina.current = 9, 40, 40
        table.game.party.coins = table.game.party.provisions = 5
    return table.refresh().play("go to the ford")


def losing(table):
    """Leaves the first foe alone and nearly beaten, and has it noticed."""
    fight = table.game.party.fight
    if hasattr(fight, "foes"):
        for foe in fight.foes:
            foe.stamina.current = 1 if foe is fight.foes[0] else 0
    else:
        for foe in fight.field.side(False)[1:]:
            foe.standing = False
            del fight.field.targets[foe.id]
        for hero in fight.field.side(True)[1:]:
            fight.field.targets[hero.id] = ["foe-0"]
        fight.field.round, fight.field.side(True)[0].momentum = 3, 20
    return table.refresh().play("note so far so good")


def agree(table):
    """Goes ahead in a way that cannot fail: in Fable, with an edge and with LUCK."""
    if table.now.content.rules.system == "fable":
        table.refresh().game.party.heroes[0].edge = "the trap"
    ways = [each for each in table.now.question.offers if each.verb == "try"]
    table.now, table.entry = table.now.after(max(ways, key=lambda way: way.risk.chance or 0))
    return table


def terms(table):
    [held], [ended] = table.events("parley_held"), table.events("fight_ended")
    return held["terms"], ended["fate"]


def people(table):
    return [each["name"] for each in table.now.public()["here"] if each["id"].startswith("person:")]


def memories(table):
    return [(each.kind, table.game.world.name_of(each)) for each in table.game.world.memories]


@both
def test_a_parley_is_a_ruling_and_spends_nothing_until_it_is_agreed_to(system):
    table = ford(system)
    party, dice = repr(table.game.party), dict(table.game.streams.counters)
    ruling = table.play("parley").now.ruling()
    assert (ruling["aim"], ruling["approach"]) == ("sway", "charm")
    assert "parley" in table.play("no").menu
    assert (repr(table.game.party), table.game.streams.counters) == (party, dice)


@both
def test_foes_who_are_not_losing_make_a_truce_and_are_still_there(system):
    table = agree(ford(system).play("parley"))
    assert terms(table) == ("truce", "fled")
    assert (table.game.adventure.scene, table.game.adventure.clock) == ("lane", 0)
    assert "You run." not in table.told
    assert table.play("go to the ford").game.adventure.battle


@both
def test_foes_who_are_losing_yield_and_are_prisoners(system):
    table = agree(losing(ford(system)).play("parley"))
    assert terms(table) == ("yield", "won")
    assert table.told == ["They all live."]
    assert len(people(table)) == 1
    assert "go across" in table.menu


@both
def test_a_bribe_gets_past_a_band_but_never_a_leader_or_a_great_monster(system):
    line = "Hold on! Truce! Here's a coin, let me by"
    table = agree(ford(system).play(line))
    assert terms(table) == ("passage", "won")
    assert (people(table), table.events("xp_awarded")) == ([], [])
    assert "go across" in table.menu
    assert terms(agree(ford(system, LEADERS[system]).play(line))) == ("truce", "fled")
    great = {"fable": "spellcrab", "querulents": "goblin-shaman"}[system]
    table = ford(system, f'foes = [{{ kind = "{great}" }}]').play("bribe them with food")
    assert terms(agree(table)) == ("truce", "fled")


def test_a_failed_parley_takes_the_bribe_and_the_action_and_cannot_be_tried_again():
    tried = (ford(seed=seed).play("plan sway bribe with a Provision", "yes") for seed in range(20))
    table = next(each for each in tried if not each.events("parley_held")[0]["terms"])
    assert (table.game.party.provisions, len(table.events("foe_attacked"))) == (4, 2)
    assert "parley" not in table.menu
    with pytest.raises(Refusal, match="heard what you had to say"):
        table.play("truce!")


def test_the_hero_whose_turn_it_is_takes_the_test():
    table = ford(heroes=2).play("wait")
    second = table.game.party.heroes[1].name
    assert table.play("parley", "yes").events("mettle_tested")[0]["hero"] == second


def test_a_parley_in_querulents_uses_an_ability():
    assert len(agree(ford("querulents").play("parley")).events("ability_used")) == 1


def test_with_no_ability_left_a_parley_is_not_offered():
    table = ford("querulents")
    for hero in table.game.party.heroes:
        hero.used = dict(hero.abilities)
    assert "parley" not in table.refresh().menu


def test_a_beast_takes_food_and_nothing_else():
    table = ford(kind="gutter-goose")
    assert "parley" not in table.menu
    for line, why in [("parley", "no conversation"), ("bribe it with a coin", "cannot be eaten")]:
        with pytest.raises(Refusal, match=why):
            table.play(line)
    assert terms(agree(table.play("bribe them with a Provision"))) == ("passage", "won")


@both
def test_surrender_is_confirmed_and_loses_the_fight_with_no_more_harm(system):
    table = ford(system).play("surrender")
    assert table.game.adventure.battle
    assert table.read("go ahead") == "try it"
    with pytest.raises(Refusal):
        table.read("go sideways")
    assert terms(table.play("yes")) == ("surrender", "lost")
    assert (table.game.adventure.clock, table.told) == (2, [])
    if system == "fable":
        assert (table.game.party.heroes[0].stamina.current, table.game.party.coins) == (40, 0)


def test_a_ruling_warns_when_giving_up_would_end_the_job():
    table = ford(foes='foes = [{ kind = "footpad" }]\nlost = { end = "late" }')
    assert "end of the job" in table.play("surrender").now.question.prompt


@both
def test_a_foe_asks_for_quarter_once_and_is_spared_with_no_roll(system):
    table = ford(system)
    with pytest.raises(Refusal, match="not asked for quarter"):
        table.play("spare the first one")
    [plea] = losing(table).events("quarter_asked")
    assert table.play("note again").events("quarter_asked") == []
    dice = dict(table.game.streams.counters)
    assert table.play("let him live").events("fight_ended")[0]["fate"] == "won"
    assert (people(table), table.game.streams.counters) == ([plea["foe"]], dice)


def test_a_helpless_foe_can_be_spared_but_an_unhurt_leader_cannot():
    table = ford(foes='foes = [{ kind = "footpad" }]')
    table.game.party.fight.foes[0].hold(Hold.ASLEEP, 3)
    assert people(table.refresh().play("spare footpad")) == ["the footpad"]
    table = ford(foes=LEADERS["fable"])
    table.game.party.fight.foes[0].hold(Hold.ASLEEP, 3)
    with pytest.raises(Refusal, match="not asked for quarter"):
        table.refresh().play("spare Grub")


@both
def test_an_unhurt_leader_does_not_yield_with_the_band_gone(system):
    table = losing(ford(system, LEADERS[system]))
    if system == "fable":
        table.game.party.fight.foes[0].stamina.current = 99
    else:
        table.game.party.fight.field.side(True)[0].momentum = 0
    assert terms(agree(table.refresh().play("parley"))) == ("truce", "fled")


def test_a_foe_who_is_tied_up_is_a_prisoner_if_it_can_speak():
    for kind, held in [("footpad", ["the footpad"]), ("mire-hog", [])]:
        table = ford(foes=f'foes = [{{ kind = "{kind}" }}]')
        table.game.party.fight.foes[0].hold(Hold.WEBBED, 3)
        assert people(table.refresh().play("tie it up")) == held


def test_sparing_in_place_of_a_take_out_costs_the_same():
    table = ford("querulents")
    fight = table.game.party.fight
    fight.field.side(True)[0].momentum = 20
    fight.openings, fight.agenda[0] = [("hero-0", "foe-0")], Step(Move.TAKE_OUT, "hero-0")
    fight.agenda[1:] = [Step(RoundStage.END)]
    take_out = table.refresh().menu[0]
    before = table.now, table.entry
    [taken] = table.play(take_out).events("foe_taken_out")[:1]
    after = table.game.party.fight.field
    table.now, table.entry = before
    assert table.play("take him alive").events("foe_spared")[0]["foe"] == taken["foe"]
    assert table.game.party.fight.field == after


@both
def test_a_prisoner_answers_frankly_until_the_heroes_move_on(system):
    table = losing(ford(system, LEADERS[system])).play("spare Grub")
    table.play("insult Grub", "ask Grub is it dangerous ahead?")
    assert table.events("answered")[0]["knew"]
    with pytest.raises(Refusal, match="quarter"):
        table.play("kill Grub")
    assert people(table.play("go across", "go to the ford")) == []


@both
@pytest.mark.parametrize(("parting", "kind"), [("let him go", "friend"), ("go across", "grudge")])
def test_a_named_prisoner_is_remembered_and_is_not_gone(system, parting, kind):
    table = losing(ford(system, LEADERS[system], gone=GRUB)).play("spare Grub", parting)
    assert (memories(table), table.game.world.gone) == ([(kind, "Grub")], [])


@both
def test_a_villain_whom_the_ending_needs_cannot_be_let_go(system):
    table = losing(ford(system, LEADERS[system], gone=GRUB, fated=GRUB)).play("spare Grub")
    with pytest.raises(Refusal, match="not yours to let go"):
        table.play("let Grub go")
    assert table.play("go across", "sit down").game.adventure.ending == "over"
    assert (memories(table), [each.name for each in table.game.world.gone]) == ([], ["Grub"])


def test_one_of_a_band_is_now_and_then_given_a_name_and_remembered():
    kept = [memories(losing(ford(seed=seed)).play("spare him", "let him go")) for seed in range(12)]
    friends = [each for found in kept for each in found]
    assert 0 < len(friends) < len(kept)
    assert all(kind == "friend" and name.istitle() for kind, name in friends)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("I try to talk them down", "plan sway charm"),
        ("we don't have to fight", "plan sway charm"),
        ("tell them to surrender", "plan sway charm"),
        ("Yield, dog!", "plan sway charm"),
        ("I yield, sir!", "surrender"),
        ("I demand their surrender", "plan sway charm"),
        ("In my mother's name, surrender.", "plan sway charm"),
        ("I have had enough, I surrender", "surrender"),
        ('"Surrender or die!"', "plan sway threaten"),
        ("lie that reinforcements are coming, so they should stand down", "plan sway lie"),
        ("offer them a Provision to let me go", "plan sway bribe with your Provisions"),
        ('"Wait! I surrender!"', "surrender"),
        ("throw down my sword and beg for mercy", "surrender"),
        ("I accept his surrender", "spare first footpad"),
        ("take him prisoner", "spare first footpad"),
        ("show mercy", "spare first footpad"),
        ("no quarter!", "attack first footpad"),
    ],
)
def test_plain_words(line, command):
    assert losing(ford()).read(line) == command


@both
@pytest.mark.parametrize("player", PLAYERS)
def test_simulated_players_cope_with_pleas_and_prisoners(system, player):
    table, whim = losing(ford(system)), Streams(1)
    for now in (table.now, table.play("spare him").now):
        for _ in range(200):
            now, _ = now.after(PLAYERS[player](now.stage, now.question, whim))
            if now.game.adventures_ended:
                break
        assert now.game.adventures_ended


def test_prisoners_spoken_of_together_are_freed_together():
    table = ford()
    for foe in table.game.party.fight.foes:
        foe.hold(Hold.WEBBED, 9)
    table.refresh().play("tie up the first footpad", "tie up the second footpad")
    assert table.read("I turn the footpads loose and go across") == "free the prisoners"
    assert table.read("free the second footpad") == "free second footpad"
    assert table.read("I question my prisoner") == "interrogate first footpad"


def ambushed(system):
    text = FORD.replace("SYSTEM", system).replace("GONE", "").replace("FATED", "")
    text = text.replace("FOES", f'foes = [{{ kind = "{BANDS[system]}" }}]')
    text = text.replace('happenings = [{ fight = "toll" }]', "wayside = true")
    text = text.replace('start = "lane"', 'start = "lane"\nmeanwhile = [{ fight = "toll" }]')
    return Table(text.replace('go = "back", time = 1', "time = 0")).play("go to the ford")


def test_running_from_an_ambush_shakes_it_off_but_loses_ground_and_time():
    table = ambushed("querulents").play("flee")
    # One segment is for any flight, and one for the way round.
    assert (table.game.adventure.scene, table.game.adventure.clock) == ("lane", 2)
    adventure = table.play("go to the ford").game.adventure
    assert (adventure.scene, adventure.battle) == ("ford", None)


@both
def test_a_truce_with_an_ambush_gives_only_the_way_back(system):
    table = ambushed(system)
    assert terms(agree(table.play("parley"))) == ("truce", "fled")
    assert table.game.adventure.scene == "lane"
    assert table.play("go to the ford").game.adventure.battle


def test_a_foe_is_never_told_from_another_by_a_capital_alone():
    foes = """foes = [
        { kind = "goblin-archer", name = "the Head Porter" },
        { kind = "goblin-archer", name = "the porter" },
    ]"""
    menu = ford("querulents", foes).menu
    assert len({each.casefold() for each in menu}) == len(menu)


def test_auto_is_refused_with_a_reason_where_there_are_no_dice():
    with pytest.raises(Refusal, match="no dice"):
        ford("querulents").play("auto")
