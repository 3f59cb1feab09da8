"""The question that opens a round: whom to attack, and with how many points."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import permutations

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.entities import EntityId
from solo_gm.core.events import Turn
from solo_gm.core.offers import Act, Offer, Shown
from solo_gm.core.questions import Blocked, Question
from solo_gm.core.text import bare, counted
from solo_gm.rulebooks.querulents import panels
from solo_gm.rulebooks.querulents.combat import rounds
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter, held_back
from solo_gm.rulebooks.querulents.combat.fight import BidFight
from solo_gm.rulebooks.querulents.messages import say
from solo_gm.rulebooks.querulents.traits import Power, Special


def bid(foes: Sequence[EntityId], attack: int) -> Action:
    """The action that puts so many points on attack. An Area Attack has a second foe."""
    return _bid(attack, *foes)


@lru_cache(maxsize=1024)  # each round offers the same few dozen
def _bid(attack: int, foe: EntityId, *others: EntityId) -> Action:
    return Action(ActionKind.ATTACK, foe, means=others, amount=attack)


def bid_question(fight: BidFight, hero: Fighter, then_play_on: Callable[[Act], Act]) -> Question:
    field = fight.field
    points = field.points(hero)
    free = points - held_back(hero, points)
    usual = list(dict.fromkeys([free, free // 2, 0]))
    amounts = usual + [amount for amount in range(points + 1) if amount not in usual]

    def offers_for(foes: list[Fighter], name: str, shown: Shown) -> list[Offer]:
        ids = [foe.id for foe in foes]
        aka = " ".join(f"{bare(foe.name)} {bare(foe.mob_name)}" for foe in foes)
        if len(foes) > 1:
            aka += " area both"
        return [
            Offer(
                bid(ids, amount),
                then_play_on(partial(rounds.bid, fight, ids, amount)),
                "attack",
                name,
                shown=shown if amount in usual else Shown.NOWHERE,
                aka=aka,
                row=name,
            )
            for amount in amounts
        ]

    ranks = [field.in_line(hero, leader) for leader in field.leaders(False)]
    offers = [
        o for rank in ranks for o in offers_for(rank[:1], _names(field, rank[:1]), Shown.MENU)
    ]
    held = say("combat.surge_holds", points=points - free) if free < points else ""
    prompt = say("combat.points", hero=hero.name, points=counted(points, "point"), held=held)
    prompt = " ".join([*panels.stakes(field), prompt])
    if field.round == 1:
        prompt += " " + say("combat.how_to_bid")
    pairs = [[a[0], b[0]] for a, b in permutations(ranks, 2)] + [r[:2] for r in ranks if r[1:]]
    if pairs and hero.has(Power.AREA_ATTACK) and fight.can_pay(hero):
        prompt += " " + say("combat.how_to_area_attack", foes=_names(field, pairs[0]))
        for pair in pairs:
            offers += offers_for(pair, _names(field, pair), Shown.NOWHERE)
    flee: Callable[[Turn], None] = partial(rounds.withdraw, fight)
    offers.append(
        Offer(Action(ActionKind.FLEE), flee, "flee", note=say("combat.flee_note"), aka="withdraw")
    )
    # The first round has the lesson on bidding, and the second that on being outnumbered.
    outnumbered = field.round > 1 and not field.allies(hero) and len(field.attackers(hero)) == 2
    alone = "lone Controller" if hero.has(Special.CONTROLLER) else "lone bid"
    board, topic = panels.board(field, hero), alone if outnumbered else "bid"
    blocked = [Blocked("auto", "", say("combat.no_auto"))]
    return Question(offers, prompt, board, busy=say("combat.busy"), topic=topic, blocked=blocked)


def _names(field: Field, foes: list[Fighter]) -> str:
    if len(foes) == 2 and foes[0].group == foes[1].group:
        return f"two {bare(foes[0].mob_name)}"
    return " and ".join(panels.short(field, foe) for foe in foes)
