"""What the world remembers, and how the player's vows and clocks stand."""

from collections.abc import Iterator

from solo_gm.campaign.position import Position
from solo_gm.core.questions import Panel
from solo_gm.core.text import capital, listing
from solo_gm.datafiles.messages import say
from solo_gm.engine.vows.model import Vow
from solo_gm.engine.world import factions, holdings
from solo_gm.engine.world.atlas import atlas
from solo_gm.engine.world.model import OWN, World
from solo_gm.narration.lines import Kind, Line, clock_face
from solo_gm.narration.menus import panel_lines
from solo_gm.tables.yes_no import OracleRoll

_TIES = {
    "friend": "friend",
    "grudge": "grudge",
    "foe": "at large",
    "met": "met",
    "place": "place",
    "own-person": "your person",
    "own-place": "your place",
}


def vows(now: Position) -> list[Line]:
    lines = []
    for vow in now.game.world.open_vows:
        title, rows = say("vows.title", vow=vow.text), [[row] for row in _standing_of(now, vow)]
        lines += panel_lines(Panel(title, clock_face("", vow.step, vow.steps).strip(), rows))
    return lines


def _standing_of(now: Position, vow: Vow) -> Iterator[str]:
    world, adventure = now.game.world, now.game.adventure
    if vow.adversary and not vow.achieved:
        yield say("vows.against", who=world.people[vow.adversary].name)
    if vow.twist and not vow.achieved:
        yield vow.twist
    if lead := world.lead_of(vow):
        place = atlas(now.content.rules.system).name_of(lead.country)
        yield say("vows.lead", title=lead.title, place=place, blurb=lead.pitch or lead.blurb)
    elif adventure.about == vow.id and adventure.part and not adventure.ending:
        yield say("vows.on_it")
    if vow.achieved:
        yield say("vows.say_it_is_kept")
    elif vow.finales:
        yield say("vows.say_it_has_failed")


def clocks(now: Position) -> list[Line]:
    rows = [[clock_face(each.name, each.filled, each.size)] for each in now.game.world.clocks]
    return panel_lines(Panel(say("world.clocks"), rows=rows)) if rows else []


def world(now: Position) -> list[Line]:
    known = now.game.world
    rows = []
    for kind, tie in _TIES.items():
        for memory in reversed(known.of_kind(kind)):
            told = memory.text if kind in (*OWN, "met") else f"you {memory.text}"
            name = known.name_of(memory) + (f" ({memory.role})" if memory.role else "")
            said = ": ".join(filter(None, [name, told]))
            rows.append([tie, said + (f"; has {memory.scar}" if memory.scar else "")])
    rows += [_vow_row(known, vow) for vow in reversed(known.vows)]
    rows += [["you own", f"{e.name}: {e.note}"] for e in holdings.owned(now.stage).values()]
    rows += [["in town", memory.text] for memory in known.of_kind("blight", "boon")]
    for name, standing in (pair for pair in known.standing.items() if pair[1]):
        rows.append(["standing", f"{name} {standing:+}"])
        rows += [["which means", worth]] if (worth := _worth(now, name, standing)) else []
    rows += [["afoot", row] for row in _aims(now)]
    rows += [["clock", clock_face(each.name, each.filled, each.size)] for each in known.clocks]
    rows += [["you said", text] for text in reversed(known.table.established)]
    rows += [["oracle", _as_rolled(each)] for each in reversed(known.oracle_rolls)]
    if not rows:
        return [Line(Kind.NOTICE, say("commands.not_remembered"))]
    return panel_lines(Panel(say("commands.world_title"), rows=rows))


def _vow_row(world: World, vow: Vow) -> list[str]:
    if not vow.is_open:
        return [f"vow {vow.status}", ": ".join(filter(None, [vow.text, vow.last_word]))]
    against = f": against {world.people[vow.adversary].name}" if vow.adversary else ""
    return ["your vow", vow.text + against]


def _worth(now: Position, name: str, standing: int) -> str:
    """What a standing is doing for the heroes or to them."""
    known = atlas(now.content.rules.system)
    faction, effects = known.factions.get(name), []
    if faction and abs(standing) >= factions.RENOWN:
        place = known.name_of(faction.country)
        if standing > 0:
            effects = [say("world.roads_eased", place=place), say("world.help")]
        else:
            effects = [say("world.roads_watched", place=place)]
        if faction.in_town:
            effects.append(say("world.cheaper") if standing > 0 else say("world.dearer"))
    return listing(effects)


def _aims(now: Position) -> Iterator[str]:
    for name, faction in atlas(now.content.rules.system).factions.items():
        if step := now.game.world.aims.get(name, 0):
            face = clock_face("", step, len(faction.steps)).strip()
            yield say("world.aim", faction=capital(name), aim=faction.aim, clock=face)


def _as_rolled(rolled: OracleRoll) -> str:
    said = rolled.words
    if rolled.roll:
        answer = rolled.answered()
        said = ", ".join(filter(None, ["yes" if answer.yes else "no", answer.shade]))
        said += "..." if answer.shade else ""
    where = ", ".join(filter(None, [rolled.about, rolled.place]))
    return f"{capital(rolled.question.rstrip(' ?'))}? {capital(said)}" + (where and f" ({where})")
