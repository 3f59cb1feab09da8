"""Buying and selling."""

from collections.abc import Sequence
from functools import partial

from solo_gm.core import dice
from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import gear_id
from solo_gm.core.events import Turn
from solo_gm.core.offers import Cost, Offer
from solo_gm.core.questions import Blocked, Question, Submenu
from solo_gm.core.streams import Stream
from solo_gm.core.text import bare, counted
from solo_gm.core.throws import throw
from solo_gm.rulebooks.company import pronoun_for
from solo_gm.rulebooks.fable import stakes
from solo_gm.rulebooks.fable.heroes import health, passing_time, prizes
from solo_gm.rulebooks.fable.heroes.hero import FableHero, Score
from solo_gm.rulebooks.fable.heroes.weapons import (
    BASIC_WEAPONS,
    PRESTIGIOUS,
    TONGUE,
    WEAPONS,
    name_of,
)
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.town import debts
from solo_gm.rulebooks.fable.town.events import ManHired, StallVisited, SupperEaten, Traded
from solo_gm.rulebooks.fable.town.wares import GEAR, WARES, Tier
from solo_gm.rulebooks.terms import Surroundings

STALLS = {
    "the chandler": ("provisions", "tools", "instrument", "map", "jewelry"),
    "the yard": (*BASIC_WEAPONS, "silver-dagger", "poison", "man-at-arms", "horse", "vessel"),
    "the witch": ("crockery", "jug", "ear", "cocoon", "eggshell", "seaweed", "ice"),
}
_INN = ("bed", "supper")
SUNRISES = 2


def set_prices(party: FableParty, turn: Turn) -> None:
    """Roll the prices. HOUSE: once for each visit, so that asking again changes nothing."""
    party.prices = {
        key: dice.roll(ware.tier.value, turn.streams, Stream.ORACLE).total
        for key, ware in WARES.items()
    }


def question(party: FableParty, place: Surroundings) -> Question:
    keys = list(WARES) if place.at_leisure else list(place.wares)
    if not keys:
        return Question([])
    offers, blocked = {}, []
    for key in keys:
        ware, price = WARES[key], party.prices[key]
        reason = _no_use(party, key)
        if not reason and price > party.coins:
            reason = say("town.too_dear", price=counted(price, "coin"), coins=party.coins)
        verb, target = _command(key)
        if reason:
            blocked.append(Blocked(verb, f"{target} {ware.aka}", reason))
        else:
            offers[key] = Offer(
                Action(ActionKind.BUY, option=key),
                partial(_buy, party, key),
                verb,
                target,
                cost=(Cost("coins", price),),
                note=say(f"wares.{key}"),
                aka=f"{ware.aka} {ware.name}",
            )
    stocks = STALLS if place.at_leisure else {"the stall": [k for k in keys if k not in _INN]}
    stalls = [_stall(party, name, stock, offers) for name, stock in stocks.items() if stock]
    if not any(hero.casts for hero in party.living):
        stalls = [s for s in stalls if not set(stocks[s.name]) <= set(STALLS["the witch"])]
    if place.at_leisure:
        stalls += _pawnshop(party) + debts.stall(party)
        broke = say("town.no_coins") if party.lead.debt else say("town.no_debt")
        if not party.coins or not party.lead.debt:
            blocked.append(Blocked("pay", "", broke))
        if not debts.lends(party):
            blocked.append(Blocked("borrow", "", say("town.loan_terms", coins=debts.BROKE)))
        blocked.append(Blocked("sell", "", say("town.nothing_to_pawn")))
    inn = [offers[key] for key in _INN if key in offers]
    inn += debts.nursing(party) if place.at_leisure else []
    return Question(inn, blocked=blocked, submenus=stalls)


def _command(key: str) -> tuple[str, str]:
    return ("rest", "at the inn") if key == "bed" else ("buy", WARES[key].name)


def _stall(party: FableParty, name: str, stock: Sequence[str], offers: dict[str, Offer]) -> Submenu:
    dear = [key for key in stock if key not in offers and not _no_use(party, key)]
    visited = StallVisited(name, [f"{WARES[key].name} ({party.prices[key]})" for key in dear])
    on_sale = [offers[key] for key in stock if key in offers]
    hint = say(f"stalls.{bare(name)}") if name in STALLS else ""
    return Submenu(name, on_sale, lambda turn: turn.log(visited), hint, "shop wares market")


def _no_use(party: FableParty, key: str) -> str:
    if key == "bed" and not passing_time.needs_sleep(party):
        return say("town.no_need_of_bed")
    if key == "supper" and not health.hungry(party.at_hand):
        return say("town.no_need_of_supper")
    owned = (
        prizes.lacking(party.living, key) is None
        if key in WEAPONS
        else stakes.holds(party, key) or (key == "jug" and "water" in party.pack)
    )
    once = key not in (*_INN, "provisions") and not WARES[key].many
    return say("town.already_owned") if once and owned else ""


def _buy(party: FableParty, key: str, turn: Turn) -> None:
    party.coins -= party.prices[key]
    turn.log(Traded(key, WARES[key].name, -party.prices[key], party.coins))
    if key == "supper":
        hero = max(health.hungry(party.at_hand), key=lambda each: each.stamina.missing)
        die = throw("d6", "for the STAMINA that supper restores", turn).total
        hero.stamina.restore(die)
        turn.log(SupperEaten(hero, die, hero.stamina.current))
    elif key == "man-at-arms":
        _hire(party, turn)
    elif key in GEAR:
        party.stow(key, 1)
    else:
        count = throw("d3", "for the size of the handful", turn).total if key == "provisions" else 1
        stakes.change(party, key, count, turn)


def _hire(party: FableParty, turn: Turn) -> None:
    taken = [hero.name.casefold() for hero in party.heroes]
    names = [name for name in turn.tables["fable-hirelings"] if name.casefold() not in taken]
    name = turn.streams.pick(Stream.ORACLE, names)
    party.heroes.append(FableHero(name, 7, Score.full(8), Score.full(0), ["spear"], hired=SUNRISES))
    party.heroes[-1].pronoun = pronoun_for(name)
    turn.log(ManHired(party.heroes[-1]))


def _pawnshop(party: FableParty) -> list[Submenu]:
    """The offers to sell. Common things, the hired punt and the Tongue cannot be sold."""
    tiers = {key: ware.tier for key, ware in WARES.items() if key in (*GEAR, *WEAPONS)}
    tiers |= dict.fromkeys(PRESTIGIOUS, Tier.COVETED)
    offers = [
        Offer(
            Action(ActionKind.SELL, gear_id(key)),
            partial(_sell, party, key, name, price),
            "sell",
            name,
            note=counted(price, "coin"),
        )
        for key, tier in tiers.items()
        if (price := tier.resale) and key not in ("vessel", TONGUE) and stakes.holds(party, key)
        for name in [GEAR[key].name if key in GEAR else f"the {name_of(key)}"]
    ]
    visited = StallVisited("the pawnshop", [])
    stall = Submenu(
        "the pawnshop", offers, lambda turn: turn.log(visited), say("town.pawnshop_note")
    )
    return [stall] if offers else []


def _sell(party: FableParty, key: str, name: str, price: int, turn: Turn) -> None:
    stakes.change(party, key, -1, Turn(turn.streams))
    party.coins += price
    turn.log(Traded(key, name, price, party.coins))
