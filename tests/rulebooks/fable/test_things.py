import pytest

from solo_gm.rulebooks.fable.heroes import passing_time
from solo_gm.rulebooks.fable.town import market
from solo_gm.rulebooks.fable.town.wares import WARES, Tier
from solo_gm.rulebooks.terms import Arrival, Encounter, Fate, Opponent, Trial
from support.dice import loaded, logged
from support.fable import RULES, TOWN, act, commands, fight, hero, offers, party_of


def plain_odds(party, trial):
    return str(RULES.trials.options(party, trial)[0].chance)


def test_prices_span_the_books_three_tiers():
    party, turn, seen = party_of(), loaded(), {tier: set() for tier in Tier}
    for _ in range(30):
        market.set_prices(party, turn)
        for key, price in party.prices.items():
            seen[WARES[key].tier].add(price)
    assert list(seen.values()) == [{1, 2, 3}, {5, 10, 15, 20, 25, 30}, {20, 30, 40, 50, 60}]


def test_buying_and_selling_never_makes_a_profit_even_at_the_lowest_prices():
    assert [tier.resale for tier in Tier] == [0, 2, 10]
    party = party_of(hero(magic=1), coins=500)
    party.prices = {
        k: {"d3": 1, "d6 x 5": 5, "2d3 x 10": 20}[w.tier.value] for k, w in WARES.items()
    }
    for command in [each for each in commands(party, TOWN) if each.startswith("buy")]:
        before = party.coins
        act(party, command, *[1] * ("Provisions" in command), place=TOWN)
        for sale in [each for each in commands(party, TOWN) if each.startswith("sell")]:
            act(party, sale, place=TOWN)
        assert party.coins < before, command


def test_a_prestigious_item_sells_as_coveted_but_a_starting_weapon_and_the_tongue_do_not_sell():
    party = party_of(hero(relic="tongue-of-vaeccan"))
    RULES.resources.change(party, "gnomad-pick", 1, loaded())
    assert [c for c in commands(party, TOWN) if c.startswith("sell")] == ["sell the gnomad pick"]
    act(party, "sell the gnomad pick", place=TOWN)
    assert (party.coins, party.heroes[0].weapons) == (10, ["sword"])


def test_a_bed_restores_luck_and_skills_and_no_stamina_and_supper_restores_d6():
    party = party_of(hero(sneak=3), coins=4)
    maud = party.heroes[0]
    maud.luck.current, maud.points("sneak").current, maud.stamina.current = 0, 1, 5
    act(party, "rest at the inn", place=TOWN)
    assert (maud.luck.current, maud.points("sneak").current, maud.stamina.current) == (5, 3, 5)
    act(party, "buy supper", 6, place=TOWN)
    assert (maud.stamina.current, party.coins) == (11, 0)
    assert "buy supper" not in commands(party, TOWN)


def test_a_handful_is_d3_provisions():
    party = party_of(coins=20)
    act(party, "buy a handful of Provisions", 3, place=TOWN)
    assert (party.provisions, party.coins) == (5, 18)


def test_a_man_at_arms_counts_for_initiative_fights_by_himself_and_earns_no_xp():
    party = party_of(coins=20)
    act(party, "buy a man-at-arms", place=TOWN)
    hired = party.heroes[1]
    assert (hired.skill, hired.stamina.current, RULES.heroes.living(party)) == (7, 8, ["Maud"])
    RULES.fights.start(party, Encounter([Opponent("gobling")]), turn := loaded(1, 1, 3))
    assert logged(turn, "initiative_taken")[0].reason == "fewer"
    act(party, "wait", 6, 6, 6, 3)
    assert RULES.fights.finish(party, loaded()).fate is Fate.WON
    assert [each.xp for each in party.heroes] == [1, 0]


def test_a_man_at_arms_leaves_at_the_second_sunrise():
    party = party_of(coins=20)
    act(party, "buy a man-at-arms", place=TOWN)
    passing_time.sleep(party, loaded())
    assert len(party.heroes) == 2
    RULES.heroes.end_adventure(party, True, loaded())
    assert len(party.heroes) == 1


@pytest.mark.parametrize(
    ("gear", "tag", "indoors"),
    [
        *(("tools", "tinker", True), ("instrument", "charm", True), ("jewelry", "bluff", True)),
        *(("map", "navigate", True), ("horse", "disengage", False), ("vessel", "swim", False)),
    ],
)
def test_gear_gives_advantage_on_fitting_tests(gear, tag, indoors):
    party = party_of(**{gear: 1})
    assert plain_odds(party, Trial(tag, outdoors=True)) == "113/216"
    assert plain_odds(party, Trial(tag)) == ("113/216" if indoors else "5/18")
    assert plain_odds(party, Trial("lore", outdoors=True)) == "5/18"


def test_poison_adds_d6_to_one_hit():
    party = party_of(hero(), hero("Noll"), poison=1)
    [gnoll] = fight(party, "gnoll")
    act(party, "use the poison")
    act(party, "attack gnoll", 6, 6, 2, 5)
    assert (gnoll.stamina.current, party.heroes[0].envenomed, party.pack) == (1, False, {})


@pytest.mark.parametrize(("damage", "infected"), [((3, 3), True), ((3, 2), False)])
def test_the_foetid_dagger_infects_on_a_6(damage, infected):
    party = party_of(hero(weapon="foetid-dagger"), hero("Noll"))
    fight(party, "gnoll")
    assert bool(logged(act(party, "attack gnoll", 6, 6, *damage), "wound_infected")) is infected


@pytest.mark.parametrize(("kind", "chance"), [("gnoll", "29/36"), ("blood-wraith", "5/18")])
def test_the_vorpal_scimitar_has_advantage_against_humanoids_only(kind, chance):
    party = party_of(hero(weapon="vorpal-scimitar"))
    fight(party, kind)
    assert str(RULES.heroes.pending_question(party).offers[0].risk.chance) == chance


def test_the_flamestrung_longbow_does_2d3_at_range_and_relights_the_dark():
    party = party_of(hero(weapon="flamestrung-longbow", magic=1))
    act(party, "cast fog", 1, 3)
    assert not party.dark
    [swift] = fight(party, "johnson-swift")
    act(party, "attack johnson swift", 6, 6, 1, 2)
    assert swift.stamina.current == 0


def test_the_gnomad_pick_is_never_lost_underground():
    party = party_of(hero(), hero("Noll", weapon="gnomad-pick"))
    assert RULES.trials.resolve(party, Trial("navigate"), (), loaded()).hero == "Noll"
    assert plain_odds(party, Trial("navigate", outdoors=True)) == "5/18"


def test_the_tongue_of_vaeccan_helps_to_charm_and_intimidate():
    party = party_of(hero(relic="tongue-of-vaeccan"))
    odds = [plain_odds(party, Trial(tag)) for tag in ("charm", "intimidate", "bluff")]
    assert odds == ["113/216", "113/216", "5/18"]


def test_the_buckle_helps_with_every_test_to_do_with_birds():
    party = party_of(hero(weapon="bow", relic="buckle-of-the-war-wight"))
    assert plain_odds(party, Trial("sneak", about=("birds",))) == "113/216"
    fight(party, "johnson-swift")
    assert str(offers(party)["attack johnson swift"].risk.chance) == "77/216"


def test_a_skill_for_a_weapon_or_a_foe_suits_only_those_attacks():
    party = party_of(hero(sword=1, gnoll=1, bow=1))
    fight(party, "gnoll", "mommet")
    assert {"attack gnoll with sword", "attack gnoll with gnoll"} <= set(commands(party))
    assert not {"attack gnoll with bow", "attack mommet with gnoll"} & set(commands(party))


def test_the_debt_can_be_paid_in_parts_and_not_overpaid():
    party = party_of(coins=30)
    act(party, "pay the debt 7", place=TOWN)
    assert "pay the debt 11" not in commands(party, TOWN)
    act(party, "pay the debt 10", place=TOWN)
    assert (party.heroes[0].debt, party.coins) == (0, 13)


def test_the_broke_can_borrow_once_a_visit_and_gain_nothing_by_it():
    party = party_of()
    act(party, "borrow 5 coins", place=TOWN)
    act(party, "pay the debt 5", place=TOWN)
    assert (party.heroes[0].debt, party.coins) == (17, 0)
    assert "borrow 5 coins" not in commands(party, TOWN)


def test_bailiffs_take_half_the_purse_after_three_visits_with_nothing_paid():
    party = party_of(coins=9)
    for _ in range(3):
        RULES.heroes.arrive(party, Arrival.TOWN, loaded())
    assert party.coins == 9
    RULES.heroes.arrive(party, Arrival.TOWN, loaded())
    assert (party.coins, party.heroes[0].debt) == (5, 13)


def test_wages_go_to_the_debt_first():
    party = party_of()
    RULES.resources.change(party, "wages", 20, loaded())
    assert (party.heroes[0].debt, party.coins) == (0, 3)
