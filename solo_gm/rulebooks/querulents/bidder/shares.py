"""Rules that share the Threat Pool out, when it cannot fill every DMC's Threat."""

from solo_gm.rulebooks.querulents.bidder.beliefs import only_defends
from solo_gm.rulebooks.querulents.combat.field import Field, Fighter
from solo_gm.rulebooks.querulents.combat.tactics import Tactic


def evenly(field: Field) -> dict[str, int]:
    """Share the pool evenly, filling those with the least Threat first."""
    foes, left = sorted(field.leaders(False), key=field.points), field.threat_pool
    shares = {}
    for place, foe in enumerate(foes):
        shares[foe.group] = min(field.points(foe), left // (len(foes) - place))
        left -= shares[foe.group]
    return shares


def where_it_counts(field: Field) -> dict[str, int]:
    """Fill first the DMCs, or mobs, that make and face the most attacks."""
    clashes = {
        foe.group: sum(
            len(field.targets.get(each.id, ())) + len(field.attackers(each))
            for each in field.members(foe)
        )
        for foe in field.leaders(False)
    }
    return _in_order(field, sorted(field.leaders(False), key=lambda foe: -clashes[foe.group]))


def free_hand(field: Field) -> dict[str, int]:
    """Fill first the DMCs whom nobody attacks, who can put it all on attack."""
    foes = sorted(field.leaders(False), key=lambda foe: (len(field.attackers(foe)), -foe.attack))
    return _in_order(field, foes)


def _in_order(field: Field, foes: list[Fighter]) -> dict[str, int]:
    left, shares = field.threat_pool, {}
    for foe in foes:
        shares[foe.group] = min(field.points(foe), left)
        left -= shares[foe.group]
    return shares


RULES = {"evenly": evenly, "where_it_counts": where_it_counts, "free_hand": free_hand}
WEIGHTS = {"easy": (1, 0, 0), "fair": (2, 1, 0), "hard": (0, 1, 0)}
# With far too little to go round, the shares are the bluff. A hero who only defends gets the last.
STRETCHED = {"easy": (1, 0, 0), "fair": (1, 1, 1), "hard": (0, 1, 1)}
AGAINST_A_TURTLE = {"easy": (1, 0, 0), "fair": (0, 0, 1), "hard": (0, 0, 1)}


def shares(field: Field, skill: str) -> list[Tactic[dict[str, int]]]:
    wanted = {foe.group: field.points(foe) for foe in field.leaders(False)}
    if sum(wanted.values()) <= field.threat_pool:
        return [Tactic(wanted, 1, "enough_for_all")]
    weights = WEIGHTS
    if 2 * sum(wanted.values()) >= 3 * field.threat_pool:
        weights = AGAINST_A_TURTLE if all(map(only_defends, field.side(True))) else STRETCHED
    rules = zip(RULES.items(), weights[skill], strict=True)
    return [Tactic(rule(field), weight, name) for (name, rule), weight in rules if weight]
