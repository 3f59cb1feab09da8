"""Commands that only show things. They add no turn."""

from solo_gm.campaign.position import Position
from solo_gm.commands import world_views
from solo_gm.core.entities import EntityId, EntityKind
from solo_gm.core.errors import Refusal
from solo_gm.core.questions import Panel
from solo_gm.core.text import excerpt, listing, paragraphs
from solo_gm.core.words import all_words_match, words_of
from solo_gm.datafiles.messages import say
from solo_gm.engine import entities
from solo_gm.engine.things import describing
from solo_gm.narration.lines import Kind, Line, sentences
from solo_gm.narration.menus import panel_lines, question_lines
from solo_gm.parser.names import nameable, named
from solo_gm.rulebooks.terms import Page
from solo_gm.scenario.model import Setting


def _story(text: str) -> list[Line]:
    return [Line(Kind.STORY, paragraph) for paragraph in paragraphs(text)]


def where(now: Position) -> list[Line]:
    """The present scene, and whatever stands in the way."""
    stage, adventure = now.stage, now.game.adventure
    if now.game.at_leisure:
        return [Line(Kind.HEADING, f"{now.place}\t")]
    if adventure.ending or not adventure.scene:
        return []
    scene = stage.scene
    lines = [Line(Kind.HEADING, f"{scene.name}\t{now.clock}")]
    lines += _story(stage.described(scene.again or scene.text, scene.details))
    if adventure.facing is not None:
        lines += _story(stage.filled(scene.challenges[adventure.facing].text))
    lines += _story(describing.changes_here(stage))
    if adventure.downsides:
        lines.append(
            Line(Kind.SUMS, say("commands.downsides", downsides=listing(adventure.downsides)))
        )
    return lines


def look(now: Position, at: str) -> list[Line]:
    """The scene, or whatever the words name in it."""
    here = nameable(entities.here(now.stage))
    things = [each.name for each in here if each.look and each.kind is not EntityKind.ITEM]
    worth = (
        [Line(Kind.NOTICE, say("commands.worth_a_look", things=listing(things)))] if things else []
    )
    if not (typed := words_of(at)):
        return where(now) + worth + question_lines(now.question)
    if found := named(typed, here):
        return look_at(now, found.id)
    if lines := _sheets(now, typed):
        return lines
    described = sentences(_story(entities.description(now.stage)))
    if mention := next((each for each in described if all_words_match(typed[-1:], each)), ""):
        return [*_story(mention), Line(Kind.NOTICE, say("commands.nothing_closer"))]
    also = "".join(f" {line.text}" for line in worth)
    raise Refusal(
        say("commands.not_here", thing=excerpt(at.removeprefix("at ")), also=also), f"look {at}"
    )


def look_at(now: Position, subject: EntityId) -> list[Line]:
    here = entities.here(now.stage)
    name = next(each.name for each in here if each.id == subject)
    # A foe in a fight has no look of its own, but the scene may have described it.
    look = next((each.look for each in here if each.name == name and each.look), "")
    lines = _story(look) + _sheets(now, words_of(name))
    return lines or [Line(Kind.NOTICE, say("commands.plain_item", item=name))]


def _sheets(now: Position, words: list[str]) -> list[Line]:
    sheets = _all_sheets(now)
    whose = (
        sheets[:1] if words == ["me"] else [s for s in sheets if all_words_match(words, s.title)]
    )
    return [line for panel in whose for line in panel_lines(panel)]


def _all_sheets(now: Position) -> list[Panel]:
    display, party = now.content.rules.display, now.game.party
    return display.hero_sheets(party) + display.foe_sheets(party)


def sheet(now: Position) -> list[Line]:
    return [line for panel in _all_sheets(now) for line in panel_lines(panel)]


def inventory(now: Position) -> list[Line]:
    carried = now.content.rules.display.belongings(now.game.party) + describing.carried(now.stage)
    said = (
        say("commands.carrying", items=listing(carried))
        if carried
        else say("commands.carrying_nothing")
    )
    return [Line(Kind.NOTICE, said)]


def job(now: Position) -> list[Line]:
    """The adventure's title, and its goals or how it ended."""
    stage, adventure = now.stage, now.game.adventure
    if adventure.outing and adventure.ending:
        return [Line(Kind.TITLE, f"{now.place}\t")]
    if ending := stage.scenario.endings.get(adventure.ending):
        goals = [
            say("commands.ended_well", title=ending.title)
            if ending.success
            else say("commands.ended_badly", title=ending.title)
        ]
    else:
        goals = [stage.filled(goal.text) for _, goal in stage.present(stage.scenario.goals)]
    return panel_lines(Panel(stage.scenario.title, now.clock, [[goal] for goal in goals]))


def quests(now: Position) -> list[Line]:
    return job(now) + world_views.vows(now) + world_views.clocks(now)


def page(now: Position, page: Page, on_a_break: bool = False) -> list[Line]:
    """One of the rulebook's own pages. Empty if it has nothing to show."""
    game = now.game
    # The first scene counts as well, or a new hero might never have had the chance.
    setting_out = len(game.adventure.seen) <= 1
    in_town = game.adventure.ending or setting_out or now.stage.scene.setting is Setting.TOWN
    at_ease = on_a_break or (bool(in_town) and game.adventure.battle is None)
    panel = page.show(game.party, at_ease)
    return panel_lines(panel) if panel else []
