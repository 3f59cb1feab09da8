"""The map of the places found: drawn for the screen, and in words for a screen reader."""

from solo_gm.campaign.position import Position
from solo_gm.core.text import capital, listing
from solo_gm.datafiles.messages import say
from solo_gm.narration import chart
from solo_gm.narration.lines import Kind, Line

WIDTH = 56  # so that it fits the narrowest screen that the game is made for


def draw(now: Position) -> list[Line]:
    stage, adventure = now.stage, now.game.adventure
    if now.game.at_leisure:
        return [Line(Kind.NOTICE, say("commands.no_map_in_town", place=now.place))]
    if not adventure.seen:
        return [Line(Kind.NOTICE, say("commands.no_map_yet"))]
    scenes = stage.scenario.scenes
    places, ways, captions = [], [], []
    for key in adventure.seen:
        here, name = key == adventure.scene, capital(scenes[key].name)
        note = say("commands.foes_wait") if key in adventure.lurking else ""
        places.append(chart.ChartPlace(key, name, "◆" if here else "●", note))
        leads = []
        for at, way in stage.present(scenes[key].exits):
            seen = way.to in adventure.seen
            # Two ways to one unseen place stay apart, since the heroes cannot know that they meet.
            to = way.to if seen else f"{key}/{at}"
            if not seen:
                places.append(chart.ChartPlace(to, way.way, "○"))
            ways.append((key, to))
            leads.append(
                f"to {scenes[way.to].name}" if seen else say("commands.not_yet_taken", way=way.way)
            )
        notes = ", ".join(filter(None, [say("commands.you_are_here") if here else "", note]))
        place = f"{name} ({notes})" if notes else name
        onward = listing(leads) or say("commands.nowhere")
        captions.append(say("commands.leads", place=place, ways=onward))
    return [
        Line(Kind.TITLE, f"{stage.scenario.title}\t{now.clock}"),
        *(
            Line(Kind.DRAWING, row)
            for row in [*chart.draw(places, ways, WIDTH), "", say("commands.map_key")]
        ),
        *(Line(Kind.CAPTION, caption) for caption in captions),
    ]
