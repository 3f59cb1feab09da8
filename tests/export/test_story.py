import json
import re
from base64 import b64encode
from datetime import UTC, datetime
from hashlib import sha256
from itertools import pairwise

import pytest
from pydantic import TypeAdapter

from solo_gm.campaign.migrations import to_2
from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import capital
from solo_gm.engine.events import AttitudeChanged, PlanSettled, ThingChanged
from solo_gm.engine.improvise.model import Aim
from solo_gm.engine.vows.events import VowClosed
from solo_gm.export.formats import Format
from solo_gm.export.notation import notate, notation_of
from solo_gm.export.source import Source
from solo_gm.export.writing import render
from solo_gm.narration.lines import Kind
from solo_gm.rulebooks.fable.events import FoeOvercome, FoeRobbed
from solo_gm.rulebooks.querulents.combat.field import Stance
from support.exports import (
    READABLE,
    Page,
    exported,
    inline_text,
    markdown_tokens,
    play,
    rewrite,
    wander,
)
from support.games import SYSTEMS, WELL, campaign

EASY = re.sub(r"\[fights.*?\n\n", "", WELL, flags=re.S).replace('fight = "gobling"', 'end = "wet"')


@pytest.fixture
def well(tmp_path):
    with campaign(tmp_path / "well.sqlite", text=EASY) as played:
        yield played


@pytest.fixture(scope="module", params=SYSTEMS)
def long(request, tmp_path_factory):
    with campaign(tmp_path_factory.mktemp("long") / "long.sqlite", request.param) as played:
        while played.now.game.adventures_ended < 2:
            wander(played, played.head.number, 10)
        yield played


def events(played, kind):
    return [
        e for turn in played.journal.turns(played.head) for e in turn.events if e["type"] == kind
    ]


def paragraphs_of(text, kind):
    if kind is Format.HTML:
        return [each.text for each in Page(text).all("p")]
    return [inline_text(token) for token in markdown_tokens(text) if token.type == "inline"]


@pytest.mark.parametrize("kind", READABLE)
def test_the_whole_story_is_there_in_order_and_no_tip(long, kind):
    text = exported(long, kind, sums=False)
    read = iter(paragraphs_of(text, kind))
    for turn in long.journal.turns(long.head):
        browsing = {"stall_visited", "stall_left", "creditor_met", "leave_taken", "plan_dropped"}
        types = {event["type"] for event in turn.events}
        for before, line in pairwise([None, *turn.lines]):
            bearings = "bearings_taken" in types and before and before.kind is Kind.HEADING
            if line.kind is Kind.STORY and not browsing & types and not bearings:
                assert line.text in read
            assert line.kind is not Kind.TIP or line.text not in text


def test_the_book_has_a_chapter_and_a_map_for_each_adventure(long):
    page = Page(exported(long, Format.HTML))
    titles = [each["title"] for each in events(long, "adventure_began")]
    links = [a for a in page.all("a") if a.attributes["href"].startswith("#chapter")]
    assert [link.text for link in links] == titles
    assert len(page.all("figure", "map")) == len(titles)
    assert len(page.all("section", "interlude")) > len(events(long, "town_reached"))
    assert page.all("figure", "chart") and page.all("article", "sheet")


def test_the_page_needs_nothing_outside_itself(long):
    page = Page(exported(long, Format.HTML))
    ids = [e.attributes["id"] for e in page.elements if "id" in e.attributes]
    assert len(ids) == len(set(ids))
    for element in page.elements:
        assert not {"src", "style"} & element.attributes.keys()
        assert element.attributes.get("href", "#contents")[1:] in ids
    style = page.all("style")[0].text
    assert not re.search(r"url\(|@import", style)
    (policy,) = [m.attributes["content"] for m in page.all("meta") if "http-equiv" in m.attributes]
    digest = b64encode(sha256(style.encode()).digest()).decode()
    assert policy.startswith(f"default-src 'none'; style-src 'sha256-{digest}';")


def test_json_lines_are_a_header_and_then_each_turn(long):
    header, *turns = map(json.loads, exported(long, Format.JSONL).splitlines())
    assert (header["type"], header["version"], header["name"]) == ("campaign", 1, "tale")
    assert "seed" not in header
    assert [turn["turn"] for turn in turns] == list(range(header["turns"] + 1))
    stored = [(turn.command, turn.events) for turn in long.journal.turns(long.head)]
    assert [(turn["command"], turn["events"]) for turn in turns] == stored


def test_every_fenced_line_is_lonelog(long):
    log = exported(long, Format.LONELOG)
    fences = [token for token in markdown_tokens(log) if token.type == "fence"]
    assert {fence.info for fence in fences} == {"lonelog"}
    for line in "".join(fence.content for fence in fences).splitlines():
        assert re.match(r"@ |@\(.+\) |d: .* -> |=> |\[#?(N|L|PC):", line)
    scenes = re.findall(r"^### S(\d+) \*.+\*$", log, re.M)
    assert scenes == [str(n) for n in range(1, log.count("\n### ") + 1)]
    for kind, name in re.findall(r"\[#(N|L):([^\]]+)\]", log):
        assert log.index(f"[{kind}:{name}") < log.index(f"[#{kind}:{name}]")


def test_lonelog_tags_places_threads_clocks_and_heroes(well):
    hero = well.now.game.party.lead
    play(well, "ask likely is it deep?", "go down", "go up", "wait", "go down", "frighten it off")
    log = exported(well, Format.LONELOG)
    (asked,), (tested,) = events(well, "oracle_answered"), events(well, "mettle_tested")
    expected = [
        "## Session 1\n",
        f"[PC:{hero.name}|SKILL {hero.skill}|",
        "### S2 *The Green*",
        "[L:The Green] [Thread:The Well|Open] [Clock:Dusk 0/4]",
        f"? Is it deep? (likely)\nd: d100={asked['roll']} vs {asked['chance']} -> ",
        *("@ Go down the rope", "[#L:The Green]", "=> [Clock:Dusk 1/4]"),
        f"d: Intimidate 2d6={sum(tested['roll']['dice'])} vs 9 -> ",
        "[Thread:The Well|Closed]",
    ]
    assert re.search(".*".join(map(re.escape, expected)), log, re.S)


@pytest.mark.parametrize("kind", list(Format))
def test_the_arithmetic_can_be_left_out(well, kind):
    play(well, "roll 7d13", "go down", "frighten it off")
    with_sums, without = (exported(well, kind, sums=sums) for sums in (True, False))
    test = "d: Intimidate" if kind is Format.LONELOG else "Test of Mettle"
    assert test in with_sums and test not in without
    assert "7d13" in with_sums and ("7d13" in without) == (kind is Format.JSONL)
    assert "The village boils the bucket" in without


@pytest.mark.parametrize("kind", READABLE)
def test_menus_and_browsing_are_not_story(well, kind):
    play(well, "go down", "frighten it off", "go to town")
    before = exported(well, kind)
    shop = next(offer for offer in well.now.question.offers if offer.kind is ActionKind.OPEN)
    well.play(shop)
    well.play(well.now.question.menu[-1])
    play(well, "set memory off")
    assert re.sub(r"\b6 turns|turns: 6", "", exported(well, kind)) == re.sub(
        r"\b3 turns|turns: 3", "", before
    )


def test_a_place_only_passed_through_again_has_no_heading(well):
    play(well, "go down", "go up", "go down", "frighten it off")
    headings = re.findall(r"^### (The .*)", exported(well, Format.MARKDOWN, sums=False), re.M)
    assert headings == ["The Green", "The Bottom of the Well", "The Bottom of the Well"]


def test_real_dice_show_the_deed_and_not_the_typing(well):
    play(well, "set dice manual", "go down", "frighten it off", "note a pause", "6 5")
    text = exported(well, Format.MARKDOWN)
    assert re.findall(r"^> \*(.*)\*$", text, re.M) == ["Go down the rope", "Frighten it off"]
    assert "6 5 = 11 against 9" in text


@pytest.mark.parametrize("kind", READABLE)
def test_what_the_oracle_gave_and_an_overruling_survive_without_the_sums(well, kind):
    given = [
        {"type": "oracle_hinted", "question": "who is it?", "spark": "a rival cousin"},
        {"type": "table_rolled", "table": "Weather", "roll": 4, "text": "sleet by noon"},
        {"type": "overruled", "what": "coins", "was": "0", "now": "50"},
        {"type": "yet_to_be_invented"},
    ]
    play(well, *["roll d6"] * len(given))
    rewrite(well, lambda t: {"events": [given[t.number - 1]], "lines": []} if t.number else {})
    text = exported(well, kind, sums=False)
    for words in ("Who is it?", "a rival cousin", "sleet by noon"):
        assert words in text
    assert text.count("The player overruled the GM about coins, from 0 to 50.") == 1
    turns = map(json.loads, exported(well, Format.JSONL).splitlines()[1:])
    assert [turn["turn"] for turn in turns if turn["overruled"]] == [3]


def test_an_attempt_is_one_deed_and_an_answer_follows_its_question(well):
    play(well, "try to scout about", "try it", "ask is it deep?")
    log = exported(well, Format.LONELOG, sums=False)
    assert re.findall("^@.*", log, re.M) == ["@ Scout about"]
    assert "? Is it deep? (even)\n-> " in log


def test_an_overruling_is_told_once_in_place_of_its_command(well):
    play(well, "set coins 50", "add item a silver key")
    for kind in READABLE:
        text = exported(well, kind)
        assert text.count("The player overruled the GM about") == 2
        assert text.lower().count("from 0 to 50") == 1 and "set coins" not in text.lower()
        assert kind is Format.LONELOG or re.search("Carried: .*a silver key", text)


@pytest.mark.parametrize("kind", READABLE)
def test_a_later_session_is_dated(well, kind):
    play(well, "take the lantern", "go down")
    later = {"session": 2, "played_at": datetime(2031, 5, 6, 12).astimezone(UTC)}
    rewrite(well, lambda turn: later if turn.number == 2 else {})
    dated = r"Nobody objects.*Session 2\W+(Date: )?(2031-05-06|6 May 2031).*Go down"
    assert re.search(dated, exported(well, kind), re.S)


@pytest.mark.parametrize("kind", list(Format))
def test_nothing_unseen_is_given_away(well, kind):
    text = exported(play(well, "take the lantern"), kind)
    assert "The Green" in text
    for secret in ("Bottom", "gobling", "Water", "Long Walk", "The light goes"):
        assert secret not in text


@pytest.mark.parametrize("kind", list(Format))
def test_what_the_dm_means_to_bid_changes_no_export(tmp_path, kind):
    with campaign(tmp_path / "q.sqlite", "querulents") as played:
        play(played, "go north to the bridge", "attack prodder 0")
        while played.now.game.party.fight.agenda[0].what != "bid":
            played.play(played.now.question.choices[0])
        position, texts = played.position, set()

        def meaning(stance, turn):
            now = position(turn)
            if fight := now.game.party.fight:
                assert fight.intents
                fight.intents = dict.fromkeys(fight.intents, stance)
            return now

        for stance in (Stance.PRESS, Stance.GUARD):
            played.position = lambda turn, stance=stance: meaning(stance, turn)
            texts.add(exported(played, kind))
        (text,) = texts
        assert text.count("bids_revealed") == (kind is Format.JSONL)


@pytest.mark.parametrize("kind", list(Format))
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_campaign_with_no_hero_yet(tmp_path, system, kind):
    with campaign(tmp_path / "new.sqlite", system, quick=False) as played:
        text = exported(played, kind)
        assert "tale" in text and played.now.game.party.heroes[0].name not in text


@pytest.mark.parametrize("kind", list(Format))
def test_turns_are_written_as_they_are_read(well, kind):
    play(well, *(f"note number {n}" for n in range(6)))
    reached = []
    rewrite(well, lambda turn: reached.append(turn.number) or {})
    next(piece for piece in render(Source(well, "tale", None, True), kind) if "number 2" in piece)
    assert reached[-1] == 3


@pytest.mark.parametrize("kind", READABLE)
def test_events_that_solo_gm_never_wrote_mean_a_damaged_file(well, kind):
    rewrite(well, lambda turn: {"events": [{"type": "scene_entered", "name": 7}]})
    with pytest.raises(SoloGmError, match="damaged"):
        exported(well, kind)


def test_without_the_sums_an_addition_is_a_note_and_a_bid_is_left_to_the_prose(tmp_path):
    with campaign(tmp_path / "c.sqlite", "querulents") as game:
        play(game, "add person Old Tam, my fencing master", "leave the Mayor")
        play(game, "go north to the bridge", "attack prodder 10")
        assert "Attack prodder 10" in exported(game, Format.MARKDOWN)
        text = exported(game, Format.MARKDOWN, sums=False)
    assert "Somebody of my own: Old Tam, my fencing master" in text
    assert "Go north to the bridge" in text
    assert "Attack prodder" not in text


@pytest.mark.parametrize(
    ("command", "types", "told"),
    [
        ("try it", ["attempt_settled"], False),
        ("try it with luck", ["attempt_settled"], True),
        ("cast it anyway", ["spell_paid_for"], True),
        ("raise SKILL", ["hero_advanced"], False),
        ("choose climb", ["hero_advanced"], False),
        ("throw a coin", ["foe_held"], True),
        ("use Controller", ["trait_used"], False),
    ],
)
def test_without_the_sums_an_old_fight_tells_the_moves_that_it_always_did(
    well, command, types, told
):
    old = {"command": command, "events": [{"type": each} for each in types]}
    to_2.action_from_command(old, None)
    move = {**old, "action": TypeAdapter(Action).validate_python(old["action"]), "lines": []}
    play(well, "roll d6", "roll d6")
    rewrite(well, lambda turn: [{}, {"events": [{"type": "fight_began"}]}, move][turn.number])
    text = exported(well, Format.MARKDOWN, sums=False)
    assert (f"> *{capital(command)}*" in text) is told


def test_lonelog_closes_or_abandons_a_thread_and_keeps_e_for_counters(well):
    play(well, "add thread who cut the rope", "add person Tam", "forget Tam")
    play(well, "forget who cut the rope", "go down", "frighten it off")
    log = exported(well, Format.LONELOG)
    assert re.findall(r"\[Thread:(.*?)\]", log) == [
        *("The Well|Open", "who cut the rope|Open", "who cut the rope|Abandoned"),
        "The Well|Closed",
    ]
    assert "[E:" not in log


PLAN = {"hero": "Rudd", "aim": Aim.PASS, "approach": "sneak", "target": "the dog", "means": ""}


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (PlanSettled(**PLAN, passed=True), "=> The plan gets past the dog"),
        (PlanSettled(**PLAN | {"aim": Aim.GET}, passed=True), "=> The plan works"),
        (PlanSettled(**PLAN, passed=False), "=> The plan fails"),
        (
            PlanSettled(**PLAN, passed=False, barred=True),
            "=> The plan fails, and the way is still barred",
        ),
        (ThingChanged("the rag", "burnt"), "=> the rag: burnt"),
        (ThingChanged("the rag", "soaked", "the oil"), "=> the rag: soaked with the oil"),
        (ThingChanged("the cord", "tied", "the anvil"), "=> the cord: tied to the anvil"),
        (AttitudeChanged("Orla", -1, -2), "=> [N:Orla|attitude:hostile]"),
        (FoeOvercome("Rudd", "the gnoll", "tied", True), "=> [N:the gnoll|status:tied]"),
        (FoeOvercome("Rudd", "the gnoll", "passed", True), "=> [N:the gnoll|status:left behind]"),
        (FoeRobbed("Rudd", "the gnoll", "club", 1), "=> Coins +1 [N:the gnoll|robbed|disarmed]"),
        (FoeRobbed("Rudd", "the swift", "", 2), "=> Coins +2 [N:the swift|robbed]"),
        (VowClosed("find Tam", "kept"), "=> The vow is kept [Thread:find Tam|Closed]"),
    ],
)
def test_lonelog_notes_what_a_plan_changed(event, line):
    assert notate(event.facts(), notation_of("fable"), sums=False) == [line]


@pytest.mark.parametrize("kind", [Format.MARKDOWN, Format.HTML])
def test_they_is_on_the_sheet_only_if_the_player_chose_it(well, kind):
    assert "they/them" not in exported(well, kind)
    play(well, "set pronoun she", "set pronoun they")
    assert "they/them" in exported(well, kind)


@pytest.mark.parametrize("kind", [Format.MARKDOWN, Format.HTML])
def test_a_companion_who_has_left_is_still_named_among_the_heroes(tmp_path, kind):
    with campaign(tmp_path / "c.sqlite", "querulents") as game:
        name = game.now.game.party.heroes[-1].name
        play(game, "abandon the job", "go to town")
        assert "Once of the party" not in exported(game, kind)
        play(game, f"dismiss {name}")
        assert f"Once of the party: {name}." in exported(game, kind)
