"""Making heroes: the dice, then three questions about the player's own."""

import re
from collections.abc import Sequence
from functools import partial

from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.questions import FreeAnswer, Offer, Question
from solo_gm.core.streams import Stream
from solo_gm.core.text import did_you_mean, excerpt
from solo_gm.rules.fable.events import HeroMade, ScoresRolled
from solo_gm.rules.fable.heroes import SKILL_TAGS, Hero, Score, label
from solo_gm.rules.fable.party import Detail, Party
from solo_gm.rules.fable.weapons import BASIC_WEAPONS, WEAPONS
from solo_gm.rules.ruleset import check_name

TRADES = {
    "cutpurse": ("sneak", "tinker", "disengage"),
    "bailiff": ("intimidate", "force", "notice"),
    "mudlark": ("swim", "climb", "sneak"),
    "hedge lawyer": ("bluff", "charm", "lore"),
    "tomb robber": ("stonecunning", "climb", "tinker"),
}


def special_skills(tags: Sequence[str], points: int) -> dict[str, Score]:
    """One point for each point of SKILL, dealt round the skills in order."""
    each, spare = divmod(points, len(tags))
    return {tag: Score.full(each + (place < spare)) for place, tag in enumerate(tags)}


def muster(count: int, turn: Turn) -> Party:
    streams, tables = turn.streams, turn.tables
    party = Party([], provisions=0, unanswered=list(Detail))
    names = streams.sample(Stream.ORACLE, tables["fable-names"], count)
    trades = streams.sample(Stream.ORACLE, list(TRADES.values()), count)
    for name, trade in zip(names, trades, strict=True):
        dice = [streams.die(6) for _ in range(3)]
        skill, stamina, luck = dice[0] + 4, dice[1] + 14, dice[2] + 4
        if not party.heroes:
            turn.log(ScoresRolled(dice[0], skill, dice[1], stamina, dice[2], luck))
        party.provisions += streams.die(3)
        party.heroes.append(
            Hero(
                name,
                skill,
                Score.full(stamina),
                Score.full(luck),
                weapons=[streams.pick(Stream.ORACLE, BASIC_WEAPONS)],
                debt=stamina,
                creditor=streams.pick(Stream.ORACLE, tables["fable-creditors"]),
                debt_reason=streams.pick(Stream.ORACLE, tables["fable-debts"]),
                special_skills=special_skills(trade, skill),
            )
        )
    return party


def question(party: Party) -> Question:
    hero = party.heroes[0]
    match party.unanswered[0]:
        case Detail.NAME:
            return Question(
                [Offer("name", hero.name, partial(_name, party, hero.name))],
                "What are you called? Type a name, or press Enter for this one.",
                free=FreeAnswer("name", partial(_name, party)),
                has_default=True,
            )
        case Detail.SPECIAL_SKILLS:
            trades = sorted(TRADES, key=lambda trade: TRADES[trade] != tuple(hero.special_skills))
            return Question(
                [
                    Offer("choose", trade, partial(_skills, party, tags), hint=tags)
                    for trade in trades
                    for tags in [", ".join(TRADES[trade])]
                ],
                f"What was your trade? It gives you {hero.skill} points of Special Skills. "
                "Pick one, or list your own skills.",
                free=FreeAnswer("choose", partial(_skills, party)),
                has_default=True,
            )
        case Detail.WEAPON:
            keys = sorted(BASIC_WEAPONS, key=lambda key: key not in hero.weapons)
            return Question(
                [Offer("choose", key, partial(_weapon, party, key), row="arms") for key in keys],
                "What do you fight with? Each does d3 damage; only a bow reaches things that fly.",
                has_default=True,
            )


def _name(party: Party, name: str, turn: Turn) -> None:
    check_name(name, [hero.name for hero in party.heroes[1:]])
    party.heroes[0].name = name
    _answered(party, turn)


def _skills(party: Party, typed: str, turn: Turn) -> None:
    hero = party.heroes[0]
    tags = list(dict.fromkeys(re.findall(r"[^\s,;]+", typed.lower())))
    tags = [tag for tag in tags if tag != "and"]
    for tag in tags:
        if tag not in SKILL_TAGS:
            raise Refusal(f"{excerpt(tag)} is not a Special Skill. {did_you_mean(tag, SKILL_TAGS)}")
    if not 1 <= len(tags) <= hero.skill:
        raise Refusal(f"You have {hero.skill} points, so list from 1 to {hero.skill} skills.")
    hero.special_skills = special_skills(tags, hero.skill)
    _answered(party, turn)


def _weapon(party: Party, key: str, turn: Turn) -> None:
    party.heroes[0].weapons = [key]
    _answered(party, turn)


def _answered(party: Party, turn: Turn) -> None:
    del party.unanswered[0]
    if party.unanswered:
        return
    for hero in party.heroes:
        turn.log(
            HeroMade(
                hero.name,
                hero.skill,
                hero.stamina.initial,
                hero.luck.initial,
                [f"{label(tag)} {score.initial}" for tag, score in hero.special_skills.items()],
                WEAPONS[hero.weapons[0]].name,
                hero.debt,
                hero.creditor,
                hero.debt_reason,
            )
        )
