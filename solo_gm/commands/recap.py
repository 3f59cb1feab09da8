"""The story so far, and what is open."""

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.chronicle import Highlight
from solo_gm.campaign.position import Position
from solo_gm.commands import views
from solo_gm.core.text import capital, counted, listing
from solo_gm.datafiles.messages import say
from solo_gm.narration import layout
from solo_gm.narration.lines import Kind, Line
from solo_gm.narration.menus import question_lines

LOOK_BACK = 12  # turns that `why` and the recap on resuming search
ROWS, COLUMNS = 22, 79  # a small screen, less the prompt and the status bar
NAMED = 3  # of each kind of loose end
_LOOSE_ENDS = ("foe", "grudge")


def on_resuming(campaign: Campaign) -> list[Line]:
    now = campaign.now
    here = views.where(now)
    for turn in campaign.recent(LOOK_BACK):
        if story := [line for line in turn.lines if line.kind is Kind.STORY]:
            here += [line for line in story[-1:] if line not in here and _after_arrival(turn.lines)]
            break
    pages = now.content.rules.display.pages
    own = [line for page in pages for line in views.page(now, page, on_a_break=True)]
    return views.quests(now) + _heroes(now) + own + here + question_lines(now.question)


def _after_arrival(lines: list[Line]) -> bool:
    """Whether the turn's story went on past a scene's description, which the recap gives anyway."""
    kinds = [line.kind for line in lines if line.kind in (Kind.HEADING, Kind.STORY)]
    return kinds[-2:] != [Kind.HEADING, Kind.STORY]


def _heroes(now: Position) -> list[Line]:
    heroes = ", ".join(now.content.rules.heroes.living(now.game.party))
    return [Line(Kind.ROW, f"{heroes}. {now.status}.")] if heroes else []


def in_full(now: Position) -> list[Line]:
    """The whole recap. Its longest part loses its oldest row until all fits on a screen."""
    chronicle = now.chronicle
    # The adventure that has just ended is told below, with its goals.
    earlier = (
        chronicle.ended[:-1]
        if now.game.adventure.ending and not now.game.adventure.outing
        else chronicle.ended
    )
    past = [f"{e.adventure}: {e.how} ({'success' if e.success else 'failure'})." for e in earlier]
    deeds = [deed_row(deed) for deed in chronicle.deeds]
    notes, loose = list(chronicle.notes), _loose_ends(now)
    count = counted(now.game.adventures_ended, "adventure")
    title, *goals = views.job(now)
    outcome, goals = (goals, []) if now.game.adventure.ending else ([], goals)
    here = " ".join([say("commands.place", place=now.place), *(line.text for line in _heroes(now))])
    while True:
        lines = [
            *_part(say("commands.story_so_far", adventures=count), _rows(past)),
            title,
            *(_rows(deeds) + outcome or _rows([say("commands.nothing_of_note")])),
            *_part(say("commands.still_open"), goals + _rows(loose)),
            *_part(say("commands.your_notes"), _rows(notes)),
        ]
        alone = [*lines, Line(Kind.NOTICE, say("commands.look_again", here=here))]
        longest = max(loose, past, notes, deeds, key=len)
        if _height(alone) <= ROWS or not longest:
            break
        del longest[0]
    asked = [*lines, Line(Kind.NOTICE, here), *question_lines(now.question)]
    return asked if _height(asked) <= ROWS else alone


def deed_row(deed: Highlight) -> str:
    return f"{capital(deed.place)}: {deed.text}"


def _rows(texts: list[str]) -> list[Line]:
    return [Line(Kind.ROW, text) for text in texts]


def _part(title: str, lines: list[Line]) -> list[Line]:
    return [Line(Kind.TITLE, title), *lines] if lines else []


def _loose_ends(now: Position) -> list[str]:
    world, rows = now.game.world, []
    for kind in _LOOSE_ENDS:
        if memories := world.of_kind(kind)[-NAMED:]:
            names = [world.name_of(each) or each.text for each in memories]
            rows.append(say(f"commands.open_{kind}", names=listing(names)))
    if vows := [vow.text for vow in world.open_vows[:NAMED]]:
        rows.append(say("commands.open_vows", names=listing(vows)))
    return rows


def _height(lines: list[Line]) -> int:
    return sum(1 for _ in layout.rows(lines, COLUMNS))
