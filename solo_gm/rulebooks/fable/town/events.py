"""What can happen over money, experience and time."""

from dataclasses import dataclass

from solo_gm.core.events import Event


@dataclass
class StallVisited(Event):
    stall: str
    too_dear: list[str]


@dataclass
class Traded(Event):
    """`amount` is what the purse gained."""

    ware: str
    name: str
    amount: int
    coins: int


@dataclass
class SupperEaten(Event):
    hero: str
    die: int
    stamina: int


@dataclass
class ManHired(Event):
    ally: str


@dataclass
class NightSlept(Event):
    hero: str


@dataclass
class WoreOff(Event):
    hero: str
    what: str


@dataclass
class CreditorCalled(Event):
    hero: str
    creditor: str
    debt: int
    neglect: int
    seized: int


@dataclass
class CreditorMet(Event):
    hero: str
    creditor: str
    debt: int
    coins: int


@dataclass
class DebtPaid(Event):
    hero: str
    creditor: str
    amount: int
    debt: int
    coins: int


@dataclass
class CoinsBorrowed(Event):
    hero: str
    creditor: str
    amount: int
    coins: int


@dataclass
class DebtChanged(Event):
    hero: str
    creditor: str
    amount: int
    debt: int


@dataclass
class XpAwarded(Event):
    method: str
    amount: int
    xp: int
    threshold: int


@dataclass
class HeroAdvanced(Event):
    hero: str
    choice: str
    gain: str
    xp: int


@dataclass
class HeroBuried(Event):
    hero: str
    creditor: str
    debt: int


@dataclass
class SuccessorCame(Event):
    predecessor: str


@dataclass
class PricesRose(Event):
    pass
