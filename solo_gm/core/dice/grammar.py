"""Parsing dice as players write them. docs/commands.md has the grammar."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from solo_gm.core.dice.terms import COMPARISONS, DicePool, FaceTest, Operation, Term, bounds, pools
from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt

MAX_LENGTH = 100
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_REROLLED_SIDES = 1000

DIGIT_DIE = re.compile(r"([468])\1{1,3}")  # the sides of d66, d88 or d666

_SPELLINGS = str.maketrans(
    {"\u00d7": "*", "\u00f7": "/", "\u2212": "-", "\u2013": "-", "\u2264": "<=", "\u2265": ">="}
)
_TOKEN = re.compile(
    r"""\s*(?:
        (?P<dice>(?P<count>\d*)(?:[dw]|(?<=\d)t)
                 (?:(?P<sides>\d+|%|f)|\[(?P<low>\d+)-(?P<high>\d+)\]))
      | (?P<edge>(?:with\ )?(?:dis(?:adv(?:antage)?)?|adv(?:antage)?))\b
      | (?P<rounding>(?:round(?:ed)?\ )?(?:up|down))\b
      | (?P<choice>k[hl]?\d*|d[hl]\d*|-\ ?[hl]\b)
      | (?P<reroll>r[or]?(?P<test><=?|>=?|=)?(?P<face>\d+))
      | (?P<explode>!!?)
      | (?P<comparison>(?:cs)?(?:<=?|>=?|=))
      | (?P<number>\d+) | (?P<plus>[-+]) | (?P<times>[x*/]) | (?P<open>\() | (?P<close>\))
    )(?:\s*\[[a-z ]+\])?\s*""",
    re.VERBOSE | re.ASCII,
)


def tokens(expression: str) -> list[re.Match[str]]:
    """Split an expression into the grammar's words. There are none if it holds anything else."""
    wide = r"[\uff01-\uff5e\u3000]"  # as East Asian keyboards type them
    text = re.sub(wide, lambda each: unicodedata.normalize("NFKC", each[0]), expression)
    text = re.sub(r"(?<=\d)(d\d+)d(?=\d)", r"\1dl", text.lower().translate(_SPELLINGS))  # 4d6d1
    found, position = [], 0
    while token := _TOKEN.match(text, position):
        found.append(token)
        position = token.end()
    return found if position == len(text) else []


@lru_cache(maxsize=256)
def parse(expression: str) -> Term:
    """Parse one expression. Raises Refusal if it is not dice, or is too large."""
    if len(expression) > MAX_LENGTH:
        raise Refusal(f"A roll can be at most {MAX_LENGTH} characters long.")
    term = _DiceParser(expression).whole()
    check_count(sum(pool.count for pool in pools(term)))
    return term


def check_count(dice: int) -> None:
    if dice > MAX_DICE:
        raise Refusal(f"That is too many dice. Roll at most {MAX_DICE:,} at once.")


class _DiceParser:
    def __init__(self, expression: str) -> None:
        self.unreadable = Refusal(
            f"I can't read {excerpt(expression)} as dice. Try d6, 2d6+4, 3d6kh2 or 2d3 x 10."
        )
        found = tokens(expression)
        self.edges = [token["edge"] for token in found if token["edge"]]  # for the first dice
        self.left = [token for token in found if not token["edge"]]

    def take(self, kind: str) -> str:
        """The next token if it is of this kind, and else ""."""
        return self.left.pop(0)[kind] if self.left and self.left[0][kind] else ""

    def whole(self) -> Term:
        bracketed = bool(self.left and self.left[0]["open"])
        term = self.sum()
        if sign := self.take("comparison"):
            term = _compared(term, sign, self.sum(), bracketed)
        if self.left or self.edges:
            raise self.unreadable
        return term

    def sum(self) -> Term:
        term = self.product()
        while sign := self.take("plus"):
            term = Operation(sign, term, self.product())
        return term

    def product(self) -> Term:
        term = self.factor()
        while sign := self.take("times"):
            right = self.factor()
            if sign == "/" and bounds(right)[0] <= 0 <= bounds(right)[1]:
                raise Refusal("That could divide by zero. Divide by something else.")
            if sign == "/":
                sign = "/up" if self.take("rounding").endswith("up") else "/down"
            term = Operation(sign.replace("x", "*"), term, right)
        return term

    def factor(self) -> Term:
        if sign := self.take("plus"):
            return Operation(sign, 0, self.factor())
        if number := self.take("number"):
            return int(number)
        if self.take("open"):
            term = self.sum()
            if self.take("close"):
                return term
        elif self.left and self.left[0]["dice"]:
            return self.modified(_pool(self.left.pop(0)))
        raise self.unreadable

    def modified(self, pool: DicePool) -> DicePool:
        while True:
            if pool.keep == pool.count and (choice := self.take("choice")):
                pool = _chosen(pool, choice)
            elif not pool.explodes and (marks := self.take("explode")):
                pool = replace(pool, explodes=marks)
            elif not pool.reroll and self.left and self.left[0]["reroll"]:
                pool = _rerolled(pool, self.left.pop(0))
            else:
                break
        if self.edges and pool.keep == pool.count:
            worse = "dis" in self.edges.pop()
            pool = replace(pool, count=pool.count + 1, keeps_lowest=worse)
        if pool.explodes and len(set(replace(pool, keep=1, explodes="").bounds())) == 1:
            raise Refusal("A die with one face would explode for ever. Leave out the ! after it.")
        return pool


def _pool(token: re.Match[str]) -> DicePool:
    count, named = int(token["count"] or 1), token["sides"]
    if not named:
        low = int(token["low"])
        pool = DicePool(count, int(token["high"]) - low + 1, count, lowest_face=low)
    elif named == "f":
        pool = DicePool(count, 3, count, lowest_face=-1)
    elif DIGIT_DIE.fullmatch(named):
        pool = DicePool(count, int(named[0]), count, digits=len(named))
    elif named in ("%", "00", "000"):
        pool = DicePool(count, 1000 if named == "000" else 100, count)
    else:
        pool = DicePool(count, int(named), count)
    if not 1 <= pool.sides <= MAX_SIDES:
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides.")
    return _kept(pool, count, lowest=False)


def _chosen(pool: DicePool, choice: str) -> DicePool:
    """Apply a keep, such as kh2, or a drop, such as dl1 or -L."""
    number = int(re.sub(r"\D", "", choice) or 1)
    if choice.startswith("k"):
        return _kept(pool, number, lowest="l" in choice)
    return _kept(pool, pool.count - number, lowest="h" in choice)


def _kept(pool: DicePool, keep: int, lowest: bool) -> DicePool:
    if not 1 <= keep <= pool.count:
        raise Refusal("Roll at least one die, and keep from one to all of those rolled.")
    return replace(pool, keep=keep, keeps_lowest=lowest)


def _rerolled(pool: DicePool, token: re.Match[str]) -> DicePool:
    test = FaceTest(token["test"] or "=", int(token["face"]))
    if len(pool.faces) > MAX_REROLLED_SIDES:
        raise Refusal(f"A die that is rolled again has at most {MAX_REROLLED_SIDES:,} sides.")
    if all(map(test, pool.faces)):
        raise Refusal("That would roll every face again. Leave at least one to stand.")
    return replace(pool, reroll=test, rerolls_once=token["reroll"].startswith("ro"))


def _compared(left: Term, sign: str, right: Term, bracketed: bool) -> Term:
    """A count of successes if each of several dice could pass or fail, and else one comparison."""
    plain = sign.removeprefix("cs")
    if isinstance(left, DicePool) and isinstance(right, int) and not bracketed:
        low, high = left.faces[0], left.faces[-1]
        edges = (low, high, min(max(right, low), high))
        either = len({COMPARISONS[plain](face, right) for face in edges}) == 2
        if sign != plain or (either and left.keep > 1 and low >= 0):  # Fate dice are always added
            return replace(left, success=FaceTest(plain, right))
    return Operation(plain, left, right)
