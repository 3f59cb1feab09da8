"""Making the player's hero by question, and companions to suit."""

import re
from collections.abc import Collection, Sequence
from functools import partial

from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import Shown, choice
from solo_gm.core.questions import FreeAnswer, Panel, Question
from solo_gm.core.streams import Stream
from solo_gm.rulebooks.company import pronoun_for
from solo_gm.rulebooks.options import DIFFICULTY, MAX_HEROES, Difficulty
from solo_gm.rulebooks.querulents import levelling
from solo_gm.rulebooks.querulents.classes import CLASSES, Ability, HeroClass
from solo_gm.rulebooks.querulents.events import QuerulentsHeroMade
from solo_gm.rulebooks.querulents.heroes import TEMPERAMENTS, QuerulentsHero, starting_abilities
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.party import CreationStep, QuerulentsParty
from solo_gm.rulebooks.querulents.traits import Special
from solo_gm.rulebooks.terms import check_name

MAX_CONCEPT = 200
_NEED_AN_ALLY = (Special.DEFENDER, Special.LEADER)


def create(heroes: int, difficulty: Difficulty, turn: Turn) -> QuerulentsParty:
    party = QuerulentsParty(
        [], heroes, {DIFFICULTY: difficulty.value}, unanswered=list(CreationStep)
    )
    party.heroes.append(recruit(party, turn))
    party.heroes[0].player = True
    return party


def succeed(party: QuerulentsParty, turn: Turn) -> None:
    """Start making a new hero for the same world, once every hero is dead."""
    party.heroes, party.unanswered = create(1, party.difficulty, turn).heroes, list(CreationStep)


def recruit(
    party: QuerulentsParty,
    turn: Turn,
    rivals: Sequence[QuerulentsHero] = (),
    taken: Collection[str] = (),
) -> QuerulentsHero:
    """A hero whose role, power source and Abilities the party lacks, as far as can be.

    They are unlike any `rivals` for the place.
    """
    pick = partial(turn.streams.pick, Stream.ORACLE)
    heroes = party.heroes
    roles = [hero.hero_class.role for hero in heroes]
    if party.size == 1:
        roles += _NEED_AN_ALLY
    known = [ability for hero in heroes for ability in hero.abilities]
    fresh = [each for each in CLASSES.values() if each.role not in roles]
    fresh = [each for each in fresh if all(each is not r.hero_class for r in rivals)] or fresh
    chosen: HeroClass = pick([each for each in fresh if each.ability not in known] or fresh)
    others = [ability for ability in Ability if ability is not chosen.ability]
    worn = [
        text.casefold()
        for hero in (*heroes, *party.dead[-MAX_HEROES:], *rivals)
        for text in (hero.name, hero.concept, hero.description)
    ]

    def unworn(table: str) -> str:
        rows = [row for row in turn.tables[table] if row.casefold() not in worn]
        return pick([row for row in rows if row not in taken] or rows)

    tempers = [hero.temperament for hero in heroes[1:]]
    name = unworn("querulents-names")
    return QuerulentsHero(
        name,
        chosen.name,
        starting_abilities(chosen.name, pick([a for a in others if a not in known] or others)),
        pick([each for each in TEMPERAMENTS if each not in tempers]),
        unworn("querulents-concepts"),
        unworn("querulents-looks"),
        pronoun=pronoun_for(name) if heroes else "they",  # the player's own is theirs to say
    )


def question(party: QuerulentsParty) -> Question:
    hero = party.heroes[0]
    match party.unanswered[0]:
        case CreationStep.NAME:
            return Question(
                [choice(hero.name, partial(_name, party, hero.name), verb="name")],
                say("heroes.ask_name"),
                free=FreeAnswer("name", lambda answer, turn: _name(party, answer.text, turn)),
                has_default=True,
            )
        case CreationStep.CLASS:
            return _class_question(party, hero)
        case CreationStep.ABILITY:
            own = hero.hero_class.ability
            others = [ability for ability in Ability if ability is not own]
            return Question(
                [
                    choice(
                        a.value, partial(_ability, party, a), a.title(), note=say(f"downsides.{a}")
                    )
                    for a in sorted(others, key=lambda ability: ability not in hero.abilities)
                ],
                say("heroes.ask_ability", ability=own.title()),
                has_default=True,
            )
        case CreationStep.CONCEPT:
            return _in_a_line(party, hero.concept, say("heroes.ask_concept", hero=hero.name))
        case CreationStep.DESCRIPTION:
            return _in_a_line(
                party, hero.description, say("heroes.ask_description", hero=hero.name)
            )


def _in_a_line(party: QuerulentsParty, default: str, prompt: str) -> Question:
    return Question(
        [choice("default", partial(_describe, party, default), default, verb="describe")],
        say("heroes.own_or_default", prompt=prompt),
        free=FreeAnswer("describe", lambda answer, turn: _describe(party, answer.text, turn)),
        has_default=True,
    )


def _class_question(party: QuerulentsParty, hero: QuerulentsHero) -> Question:
    classes = list(CLASSES.values())
    roles = classes[: len(Special)]
    columns = ["", *(each.role for each in roles), ""]
    rows = [
        ["Att, Def", *(f"{each.attack}, {each.defense}" for each in roles), ""],
        ["Special", *(say(f"classes.{each.role.name.lower()}") for each in roles), ""],
    ]
    rows += [
        [row[0].source, *(each.name for each in row), say(f"classes.{row[0].feature.name.lower()}")]
        for first in range(0, len(classes), len(roles))
        for row in [classes[first : first + len(roles)]]
    ]
    offers = [
        choice(each.name, partial(_class, party, each.name), shown=Shown.CHOICES)
        for each in classes
        if each is not hero.hero_class
    ]
    default = choice(hero.class_name, partial(_class, party, hero.class_name))
    prompt = say("heroes.ask_class")
    if party.size == 1:
        prompt += " " + say("heroes.lone_hero")
    return Question(
        [default, *offers], prompt, Panel("Classes", "", rows, columns), has_default=True
    )


def _name(party: QuerulentsParty, name: str, turn: Turn) -> None:
    check_name(name, [])
    party.heroes[0].name = name
    _answered(party, turn)


def _class(party: QuerulentsParty, name: str, turn: Turn) -> None:
    hero = party.heroes[0]
    other = next(a for a in reversed(hero.abilities) if a is not CLASSES[name].ability)
    hero.class_name, hero.abilities = name, starting_abilities(name, other)
    _answered(party, turn)


def _ability(party: QuerulentsParty, other: Ability, turn: Turn) -> None:
    hero = party.heroes[0]
    hero.abilities = starting_abilities(hero.class_name, other)
    _answered(party, turn)


def _describe(party: QuerulentsParty, text: str, turn: Turn) -> None:
    if not 0 < len(text) <= MAX_CONCEPT:
        raise Refusal(say("heroes.concept_too_long", most=MAX_CONCEPT))
    if party.unanswered[0] is CreationStep.CONCEPT:
        party.heroes[0].concept = text.rstrip(".")
    else:
        party.heroes[0].description = text.rstrip(".")
    # "Her" and "his" are too often somebody else's.
    she, he = (re.search(rf"(?i)\b({each})\b", text) for each in ("she|herself", "he|himself"))
    if bool(she) != bool(he):
        party.heroes[0].pronoun = "she" if she else "he"
    _answered(party, turn)


def _answered(party: QuerulentsParty, turn: Turn) -> None:
    del party.unanswered[0]
    if not party.unanswered:
        turn.log(introduction(party.heroes[0]))
        fill_the_ranks(party, turn)


def fill_the_ranks(party: QuerulentsParty, turn: Turn) -> None:
    while len(party.heroes) < party.size:
        enlist(party, recruit(party, turn), turn)


def enlist(party: QuerulentsParty, hero: QuerulentsHero, turn: Turn) -> None:
    """Add a companion to the party. HOUSE: they are first raised to its level."""
    while hero.level < party.heroes[0].level:
        levelling.advance(party, hero, Turn(turn.streams, turn.tables))
    party.heroes.append(hero)
    turn.log(introduction(hero))


def introduction(hero: QuerulentsHero) -> QuerulentsHeroMade:
    return QuerulentsHeroMade(
        hero,
        hero.class_name,
        hero.hero_class.source,
        hero.hero_class.role,
        hero.concept,
        hero.description,
        hero.temperament,
        not hero.player,
        hero.attack,
        hero.defense,
        hero.combat_pool,
        [f"{ability.title()} {rating}" for ability, rating in hero.abilities.items()],
        [str(trait) for trait in hero.traits],
    )
