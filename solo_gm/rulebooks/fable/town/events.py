"""What can happen over money, experience and time."""

from solo_gm.core.events import Event, Who


class StallVisited(Event, type="stall_visited"):
    stall: str
    too_dear: list[str]


class Traded(Event, type="traded"):
    """Something was bought or sold. `amount` is what the purse gained."""

    ware: str
    name: str
    amount: int
    coins: int


class SupperEaten(Event, type="supper_eaten"):
    hero: Who
    die: int
    stamina: int


class ManHired(Event, type="man_hired"):
    ally: Who


class NightSlept(Event, type="night_slept"):
    hero: Who


class WoreOff(Event, type="wore_off"):
    hero: Who
    what: str


class CreditorCalled(Event, type="creditor_called"):
    hero: Who
    creditor: str
    debt: int
    neglect: int
    seized: int


class CreditorMet(Event, type="creditor_met"):
    hero: Who
    creditor: str
    debt: int
    coins: int


class DebtPaid(Event, type="debt_paid"):
    hero: Who
    creditor: str
    amount: int
    debt: int
    coins: int


class CoinsBorrowed(Event, type="coins_borrowed"):
    hero: Who
    creditor: str
    amount: int
    coins: int


class HeroesNursed(Event, type="heroes_nursed"):
    """The creditor has paid for bed and board until everybody was well."""

    hero: Who
    creditor: str


class DebtChanged(Event, type="debt_changed"):
    hero: Who
    creditor: str
    amount: int
    debt: int


class XpAwarded(Event, type="xp_awarded"):
    method: str
    amount: int
    xp: int
    threshold: int


class HeroAdvanced(Event, type="hero_advanced"):
    hero: Who
    choice: str
    gain: str
    xp: int


class HeroBuried(Event, type="hero_buried"):
    hero: Who
    creditor: str
    debt: int


class SuccessorCame(Event, type="successor_came"):
    predecessor: str


class PricesRose(Event, type="prices_rose"):
    pass
