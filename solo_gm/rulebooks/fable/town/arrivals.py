"""Coming back to town, and setting out again."""

from solo_gm.core.events import Turn
from solo_gm.rulebooks.fable.heroes import creation, passing_time
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.fable.town import debts, market
from solo_gm.rulebooks.fable.town.events import HeroBuried, PricesRose, SuccessorCame
from solo_gm.rulebooks.terms import Arrival

NAME = "Nether Scrape"


def arrive(party: FableParty, arrival: Arrival, turn: Turn) -> None:
    passing_time.end_scene(party)
    if arrival is not Arrival.SCENE:
        market.set_prices(party, turn)
    if arrival is Arrival.HARD_TIMES:
        party.prices = {key: price + 1 for key, price in party.prices.items()}
        turn.log(PricesRose())
    if arrival in (Arrival.TOWN, Arrival.HARD_TIMES):
        _bury(party, turn)
        debts.call_in(party, turn)
        creation.recruit(party, turn)


def _bury(party: FableParty, turn: Turn) -> None:
    """Remove the dead. HOUSE: they keep their gear, and a successor inherits no goods."""
    fallen = [hero for hero in party.heroes if hero.dead and not hero.hired]
    for hero in fallen:
        turn.log(HeroBuried(hero, hero.creditor, hero.debt))
    party.graves += [hero.name for hero in fallen]
    party.heroes, party.in_front = party.at_hand, 0
    if not party.heroes:
        party.coins, party.provisions, party.pack, party.swollen = 0, 0, {}, {}
        turn.log(SuccessorCame(fallen[0].name))
