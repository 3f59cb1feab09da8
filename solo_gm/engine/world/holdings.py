"""Holdings: what the heroes save up for, and what each brings them when they come home."""

from functools import partial

from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.events import Event, Turn
from solo_gm.core.offers import Cost, Offer
from solo_gm.core.questions import Blocked, Question, Submenu
from solo_gm.core.text import capital
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import outcomes
from solo_gm.engine.events import Told
from solo_gm.engine.stage import Stage
from solo_gm.engine.world.atlas import Holding, atlas
from solo_gm.narration.menus import cost_words


class HoldingsShown(Event, type="holdings_shown"):
    too_dear: list[str]


class HoldingPaid(Event, type="holding_paid"):
    holding: str


def owned(stage: Stage) -> dict[str, Holding]:
    listed = atlas(stage.rules.system).holdings
    return {key: each for key, each in listed.items() if key in stage.game.world.holdings}


def for_sale(stage: Stage) -> Question:
    known, money = atlas(stage.rules.system), stage.rules.plans.terms.money
    left = {key: e for key, e in known.holdings.items() if key not in stage.game.world.holdings}
    name = say("world.agent")
    if not left:
        return Question([])
    if not stage.holds(known.for_sale_when):
        return Question([], blocked=[Blocked("visit", name, say("world.agent_refuses"))])
    held, offers, blocked = stage.rules.resources.amount(stage.game.party, money), [], []
    too_dear = []
    for key, each in left.items():
        cost = Cost(money, each.price)
        if held < each.price:
            reason = say("things.too_dear", thing=capital(each.name), price=cost_words(cost))
            blocked.append(Blocked("buy", each.name, reason))
            too_dear.append(f"{each.name} ({each.price}): {each.note}")
            continue
        action, buy = Action(ActionKind.BUY, f"holding:{key}"), partial(_buy, stage, key, each)
        offers.append(Offer(action, buy, "buy", each.name, cost=(cost,), note=each.note))
    shown = HoldingsShown(too_dear)
    agent = Submenu(name, offers, lambda turn: turn.log(shown), say("world.agent_note"), "property")
    return Question([], blocked=blocked, submenus=[agent])


def _buy(stage: Stage, key: str, holding: Holding, turn: Turn) -> None:
    stage.game.world.holdings.append(key)
    turn.log(Told(stage.filled(holding.text)))
    money = stage.rules.plans.terms.money
    stage.rules.resources.change(stage.game.party, money, -holding.price, turn)


def come_home(stage: Stage) -> None:
    """Each holding gives what it gives. One has a line, for as long as any is untold."""
    world, holdings = stage.game.world, owned(stage)
    lines = {
        f"{k}/{at}": line for k, e in holdings.items() for at, line in enumerate(e.homecomings)
    }
    if untold := [key for key in lines if f"holding/{key}" not in world.used]:
        stage.tell(lines[world.draw(stage.turn.streams, "holding", untold)])
    for each in holdings.values():
        stage.turn.log(HoldingPaid(each.name))
        outcomes.settle_up(stage, each.gain, {})
