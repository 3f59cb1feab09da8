"""Vows played from oath to close through `step` alone, and what came of each."""

from dataclasses import dataclass, field, replace

from solo_gm.campaign.position import Position
from solo_gm.core.streams import Streams
from solo_gm.engine import step
from solo_gm.engine.adventure import flow
from solo_gm.engine.stage import Stage
from solo_gm.engine.vows.model import VowPart
from solo_gm.simulation.campaigns import MOST_TURNS, sworn
from solo_gm.simulation.players import careful
from support.games import content, move

OATHS = {
    "find": "find Ilse",
    "avenge": "avenge my father on Captain Rook",
    "recover": "recover my mother's ring from Captain Rook",
    "build": "open a tavern, despite Captain Rook",
    "learn": "learn who burned the mill",
    "win": "win the Grand Tourney against Captain Rook",
}
PEOPLE = (
    "add person Ilse (she) as missing",
    "add person Captain Rook (he) as enemy",
    "add person Orla (she) as friend",
    "add person Tam (he) as dead",
)


@dataclass
class VowPlayed:
    status: str = "open"
    adventures: int = 0
    finales: int = 0
    faults: list = field(default_factory=list)


def end(table, success):
    """Ends the adventure under way, and goes to town."""
    stage = Stage(table.game, table.now.content)
    endings = stage.scenario.endings
    flow.conclude(stage, next(k for k, e in endings.items() if e.success == success))
    flow.settle(stage)
    table.now = type(table.now)(table.now.content, table.game, {})
    while not table.game.at_leisure or table.now.content.rules.heroes.pending_question(
        table.game.party
    ):
        table.play("1")
    return table


def follow(table, success=True):
    return end(table.play(f"begin {table.game.world.leads[0].title}"), success)


def miscast(script, vow, part):
    """Whoever is in the adventure in person against their role."""
    here = {e.name for scene in script.scenes.values() for e in (*scene.people, *scene.things)}
    here |= {fight.leader["name"] for fight in script.fights.values() if fight.leader}
    villains = {fight.leader["name"] for fight in script.fights.values() if fight.leader}
    barred = {"Tam"} | (set() if part is VowPart.FINALE and vow.kind == "find" else {"Ilse"})
    barred |= set() if part in (VowPart.OPENING, VowPart.FINALE) else {"Captain Rook"}
    return sorted((here & barred) | (villains & {"Orla", "Ilse"}))


def absent(script, vow, world):
    """Whatever the finale should have, and lacks."""
    here = {e.name for scene in script.scenes.values() for e in (*scene.people, *scene.things)}
    wanted = [world.people[vow.adversary].name]
    wanted += [vow.subject] if vow.kind in ("find", "recover") else []
    named = vow.subject.casefold() in script.model_dump_json().casefold()
    return [name for name in wanted if name not in here] + ([] if named else [vow.subject])


def play_vow(system, kind, seed):
    """Swears at the start of a campaign, and follows the vow's leads until it is closed."""
    base = content(system)
    played = replace(base, setup=replace(base.setup, seed=seed))
    (game, _), whim, result = step.begin(played), Streams(seed), VowPlayed()
    player, script = sworn(careful, OATHS[kind]), None
    for line in PEOPLE:
        game, _ = step.step(game, move(Position(played, game, {}), line).action, played, spend=True)
    for _ in range(7 * MOST_TURNS):
        chosen = player(Stage(game, played), step.question(game, played), whim)
        game, _ = step.step(game, chosen.action, played, spend=True)
        (vow,), part = game.world.vows, game.adventure.part
        if game.script is not script and (script := game.script):
            result.faults += miscast(script, vow, part)
            result.faults += absent(script, vow, game.world) if part is VowPart.FINALE else []
        if not vow.is_open:
            return replace(
                result, status=vow.status, adventures=game.adventures_ended, finales=vow.finales
            )
    return result
