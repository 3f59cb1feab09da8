"""What a person has for sale or lying by, and so might be robbed of."""

from dataclasses import dataclass

from solo_gm.core.entities import Entity
from solo_gm.engine import entities
from solo_gm.engine.adventure import outcomes
from solo_gm.engine.people import talk
from solo_gm.engine.stage import Stage
from solo_gm.engine.things import records, store
from solo_gm.scenario.model import Deed, Result
from solo_gm.scenario.rulings import goods
from solo_gm.scenario.tags import Tag

_THEIRS = frozenset({Tag.OWNED, Tag.PORTABLE})


@dataclass(frozen=True)
class ForSale:
    name: str
    aka: str
    deed: Deed | None = None  # by which it is bought, if there is one


def of(stage: Stage, who: Entity) -> dict[str, ForSale]:
    """Each ware, by the key of its deed or of the ordinary good, and each owned thing by its id."""
    if who.name == store.NAME:
        had = {each.id for each in records.carried(stage.game)}
        sold = (key for key, e in goods().items() if e.price and records.good_id(key) not in had)
        return {key: ForSale(goods()[key].name, f"{key} {goods()[key].aka}") for key in sold}
    return {e.id: ForSale(e.name, e.aka) for e in entities.here(stage) if e.traits >= _THEIRS} | {
        each.key: ForSale(deed.command[1], deed.aka, deed)
        for each in ([] if stage.between_adventures else talk.topics_of(stage, who.id))
        if (deed := each.deed).command[0] == "buy" and (deed.take or deed.gain) and not deed.test
    }


def steal(stage: Stage, who: Entity, key: str) -> None:
    """Gives the heroes what buying it would, for nothing."""
    if (deed := of(stage, who)[key].deed) is None:
        records.carry(stage, entities.find(stage, key) or records.good(key), "stolen")
        return
    if not deed.repeatable:
        stage.first_time(key)
    outcomes.apply(stage, Result.model_construct(take=deed.take, gain=deed.gain, set=deed.set))
