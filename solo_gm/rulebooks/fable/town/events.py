"""What can happen over money, experience and time."""

from dataclasses import dataclass

from solo_gm.core.events import Event, Who


@dataclass
class StallVisited(Event, type="stall_visited"):
    stall: str
    too_dear: list[str]


@dataclass
class Traded(Event, type="traded"):
    """Something was bought or sold. `amount` is what the purse gained."""

    ware: str
    name: str
    amount: int
    coins: int


@dataclass
class SupperEaten(Event, type="supper_eaten"):
    hero: Who
    die: int
    stamina: int


@dataclass
class ManHired(Event, type="man_hired"):
    ally: Who


@dataclass
class NightSlept(Event, type="night_slept"):
    hero: Who


@dataclass
class WoreOff(Event, type="wore_off"):
    hero: Who
    what: str


@dataclass
class CreditorCalled(Event, type="creditor_called"):
    hero: Who
    creditor: str
    debt: int
    neglect: int
    seized: int


@dataclass
class CreditorMet(Event, type="creditor_met"):
    hero: Who
    creditor: str
    debt: int
    coins: int


@dataclass
class DebtPaid(Event, type="debt_paid"):
    hero: Who
    creditor: str
    amount: int
    debt: int
    coins: int


@dataclass
class CoinsBorrowed(Event, type="coins_borrowed"):
    hero: Who
    creditor: str
    amount: int
    coins: int


@dataclass
class HeroesNursed(Event, type="heroes_nursed"):
    """The creditor has paid for bed and board until everybody was well."""

    hero: Who
    creditor: str


@dataclass
class DebtChanged(Event, type="debt_changed"):
    hero: Who
    creditor: str
    amount: int
    debt: int


@dataclass
class XpAwarded(Event, type="xp_awarded"):
    method: str
    amount: int
    xp: int
    threshold: int


@dataclass
class HeroAdvanced(Event, type="hero_advanced"):
    hero: Who
    choice: str
    gain: str
    xp: int


@dataclass
class HeroBuried(Event, type="hero_buried"):
    hero: Who
    creditor: str
    debt: int


@dataclass
class SuccessorCame(Event, type="successor_came"):
    predecessor: str


@dataclass
class PricesRose(Event, type="prices_rose"):
    pass
