"""The map of the places found: drawn for the screen, and in words for a screen reader."""

from solo_gm.campaign.position import Position
from solo_gm.core.text import capital, listing
from solo_gm.narration import chart
from solo_gm.narration.lines import Kind, Line

WIDTH = 56  # so that it fits the narrowest screen that the game is made for
_KEY = "◆ you are here   ● been there   ○ not yet"


def draw(now: Position) -> list[Line]:
    stage, adventure = now.stage, now.game.adventure
    if now.game.at_leisure:
        return [
            Line(Kind.NOTICE, f"You are in {now.place}. The next map starts with the next job.")
        ]
    if not adventure.seen:
        return [Line(Kind.NOTICE, "You have not set out yet.")]
    scenes = stage.scenario.scenes
    places, ways, captions = [], [], []
    for key in adventure.seen:
        here, name = key == adventure.scene, capital(scenes[key].name)
        note = "foes wait there" * (key in adventure.lurking)
        places.append(chart.ChartPlace(key, name, "◆" if here else "●", note))
        leads = []
        for at, way in stage.present(scenes[key].exits):
            seen = way.to in adventure.seen
            # Two ways to one unseen place stay apart, since the heroes cannot know that they meet.
            to = way.to if seen else f"{key}/{at}"
            places += [chart.ChartPlace(to, way.way, "○")] * (not seen)
            ways.append((key, to))
            leads.append(f"to {scenes[way.to].name}" if seen else f"{way.way} (not yet taken)")
        notes = ", ".join(filter(None, ["you are here" * here, note]))
        captions.append(f"{name}{f' ({notes})' * bool(notes)} leads {listing(leads) or 'nowhere'}.")
    return [
        Line(Kind.TITLE, f"{stage.scenario.title}\t{now.clock}"),
        *(Line(Kind.DRAWING, row) for row in [*chart.draw(places, ways, WIDTH), "", _KEY]),
        *(Line(Kind.CAPTION, caption) for caption in captions),
    ]
