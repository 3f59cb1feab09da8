"""Making heroes: the dice, then a few questions about the player's own."""

from collections.abc import Collection, Iterator
from functools import partial

from solo_gm.core.actions import Action
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Shown, choice
from solo_gm.core.questions import FreeAnswer, Question
from solo_gm.core.streams import Stream
from solo_gm.core.throws import throw
from solo_gm.rulebooks.company import pronoun_for
from solo_gm.rulebooks.fable.events import FableHeroMade, ScoresRolled, SkillPlaced
from solo_gm.rulebooks.fable.heroes import skills
from solo_gm.rulebooks.fable.heroes.debt_reason import as_a_reason
from solo_gm.rulebooks.fable.heroes.hero import MAGIC, FableHero, Score, label
from solo_gm.rulebooks.fable.heroes.weapons import BASIC_WEAPONS, WEAPONS
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableParty, HeroQuestion
from solo_gm.rulebooks.terms import check_name

TRADES = {
    "cutpurse": ("sneak", "tinker", "disengage"),
    "bailiff": ("intimidate", "force", "notice"),
    "mudlark": ("swim", "climb", "sneak"),
    "hedge lawyer": ("bluff", "charm", "lore"),
    "tomb robber": ("stonecunning", "climb", "tinker"),
    "hedge wizard": ("magic", "lore", "navigate"),
}
DETAILS = (
    HeroQuestion.NAME,
    HeroQuestion.WEAPON,
    HeroQuestion.SPECIAL_SKILLS,
    HeroQuestion.CREDITOR,
    HeroQuestion.DEBT_REASON,
)
MAX_REASON = 120


def recruit(party: FableParty, turn: Turn) -> None:
    """Bring the party up to strength. The player is asked about a hero who is to be their own."""
    own = not party.living
    for hero, provisions in roll_heroes(party, party.size - len(party.living), turn):
        party.provisions += provisions
        party.heroes.insert(len(party.living), hero)
        if not own:
            present(hero, turn)
    party.unanswered = list(DETAILS) if own else []


def roll_heroes(
    party: FableParty, count: int, turn: Turn, taken: Collection[str] = ()
) -> Iterator[tuple[FableHero, int]]:
    """New heroes, each with the Provisions that they bring."""
    streams, tables = turn.streams, turn.tables
    used = [name.casefold() for name in (*party.graves[-8:], *(h.name for h in party.heroes))]
    unused = [name for name in tables["fable-names"] if name.casefold() not in used]
    fresh = [name for name in unused if name not in taken]
    names = streams.sample(Stream.ORACLE, fresh if len(fresh) >= count else unused, count)
    trades = streams.sample(Stream.ORACLE, list(TRADES.values()), count)
    for name, trade in zip(names, trades, strict=True):
        dice = [throw("d6", f"for {score}", turn).total for score in ("SKILL", "STAMINA", "LUCK")]
        skill, stamina, luck = dice[0] + 4, dice[1] + 14, dice[2] + 4
        provisions = throw("d3", "for Provisions", turn).total
        if not party.living:
            turn.log(ScoresRolled(dice[0], skill, dice[1], stamina, dice[2], luck, provisions))
        hero = FableHero(
            name,
            skill,
            Score.full(stamina),
            Score.full(luck),
            weapons=[streams.pick(Stream.ORACLE, BASIC_WEAPONS)],
            debt=stamina,
            creditor=streams.pick(Stream.ORACLE, tables["fable-creditors"]),
            debt_reason=streams.pick(Stream.ORACLE, tables["fable-debts"]),
            special_skills=skills.of_trade(trade, skill),
            pronoun=pronoun_for(name) if party.living else "they",  # the player says their own
        )
        yield hero, provisions


def question(party: FableParty) -> Question:
    hero, detail = party.lead, party.unanswered[0]
    verb, row = "choose", ""
    match detail:
        case HeroQuestion.NAME:
            verb, options = "name", {hero.name: ""}
            prompt = say("heroes.ask_name")
        case HeroQuestion.WEAPON:
            row = "arms"
            options = dict.fromkeys(sorted(BASIC_WEAPONS, key=lambda k: k not in hero.weapons), "")
            prompt = say("heroes.ask_weapon")
        case HeroQuestion.SPECIAL_SKILLS:
            trades = sorted(TRADES, key=lambda trade: TRADES[trade] != tuple(hero.special_skills))
            options = {trade: ", ".join(TRADES[trade]) for trade in trades}
            prompt = say("heroes.ask_trade", points=hero.skill)
        case HeroQuestion.CREDITOR:
            verb, options = "name", {hero.creditor: ""}
            prompt = say("heroes.ask_creditor", debt=hero.debt)
        case _:
            verb, options = "describe", {hero.debt_reason: ""}
            prompt = say("heroes.ask_debt_reason")
    offers = [
        choice(option, partial(_answer, party, option), verb=verb, note=note, row=row)
        for option, note in options.items()
    ]
    expects = skills.ALL_SKILLS if detail is HeroQuestion.SPECIAL_SKILLS else ""
    own = FreeAnswer(verb, partial(_own_answer, party), expects)
    free = None if detail is HeroQuestion.WEAPON else own
    return Question(offers, prompt, free=free, has_default=True)


def _own_answer(party: FableParty, action: Action, turn: Turn) -> None:
    if party.unanswered[0] is HeroQuestion.SPECIAL_SKILLS:
        party.lead.special_skills = skills.learned(skills.shares_in(action, party.lead.skill))
        del party.unanswered[0]
    else:
        _answer(party, action.text, turn)


def _answer(party: FableParty, text: str, turn: Turn) -> None:
    hero = party.lead
    match party.unanswered.pop(0):
        case HeroQuestion.NAME:
            check_name(text, [each.name for each in party.heroes if each is not hero])
            hero.name = text
        case HeroQuestion.WEAPON:
            hero.weapons = [text]
        case HeroQuestion.SPECIAL_SKILLS:
            hero.special_skills = skills.of_trade(TRADES[text], hero.skill)
        case HeroQuestion.CREDITOR:
            check_name(text, [])
            hero.creditor = text
        case _:
            if not 0 < len(text) <= MAX_REASON:
                raise Refusal(say("heroes.reason_too_long", most=MAX_REASON))
            hero.debt_reason = as_a_reason(text)
            for each in party.living:
                present(each, turn)


def present(hero: FableHero, turn: Turn) -> None:
    scores = (hero.skill, hero.stamina.initial, hero.luck.initial)
    special = [f"{label(name)} {skill.initial}" for name, skill in hero.special_skills.items()]
    weapon, debt = WEAPONS[hero.weapons[0]].name, (hero.debt, hero.creditor, hero.debt_reason)
    turn.log(FableHeroMade(hero, *scores, special, weapon, *debt, hero.casts))


def placing(party: FableParty) -> Question | None:
    """The question of what a Special Skill suits, if there is one whose name does not say."""
    for hero in party.living:
        for name in (name for name, skill in hero.special_skills.items() if not skill.suits):
            listed = (*skills.TAGS, MAGIC, *skills.ARMS)
            offers = [
                choice(
                    suits,
                    partial(_place, hero, name, suits),
                    suits.replace("-", " "),
                    shown=Shown.MENU if suits in listed else Shown.NOWHERE,
                    row=f"row {at // 4}",
                )
                for at, suits in enumerate((*listed, *(s for s in skills.SUITS if s not in listed)))
            ]
            prompt = say("heroes.ask_skill_use", skill=label(name))
            return Question(offers, prompt)
    return None


def _place(hero: FableHero, name: str, suits: str, turn: Turn) -> None:
    hero.special_skills[name].suits = suits
    turn.log(SkillPlaced(hero, label(name), suits.replace("-", " ")))
