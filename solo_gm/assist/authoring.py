"""Letting a desktop assistant write an adventure: what it is told, and what it must pass."""

import re
from hashlib import sha256

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.documents import as_document
from solo_gm.campaign.position import Position
from solo_gm.commands import views, world_views
from solo_gm.core.actions import Action, ActionKind
from solo_gm.core.errors import Refusal
from solo_gm.core.text import excerpt, listing
from solo_gm.core.words import all_words_match, words_of
from solo_gm.datafiles.problems import FileProblems, Problem
from solo_gm.datafiles.prompts import prompts
from solo_gm.engine.outings import calls
from solo_gm.engine.vows.model import Vow
from solo_gm.engine.world.model import PersonRecord
from solo_gm.journal.journal import GENERATED, StoredTurn
from solo_gm.narration import layout
from solo_gm.parser.readings import Reading
from solo_gm.rulebooks.data import own_folder
from solo_gm.rulebooks.registry import LEXICONS
from solo_gm.scenario.check import fairness
from solo_gm.scenario.model import Scenario
from solo_gm.scenario.reader import read_checked
from solo_gm.scenario.tags import Approach, Manner, ObstacleKind, Tag

LONGEST = 100_000  # characters
SOURCE = "adventure"
_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")  # which an assistant may leave round it
_LISTS = ("tags", "foes", "bands", "grades", "ways", "downsides", "spells", "wares", "counts")


def guide(now: Position) -> str:
    """The format, this rulebook's words and limits, and the world as the player knows it."""
    rules, level, prompt = now.content.rules, now.game.level, prompts()["author"]
    lists = {name: getattr(rules.lexicon, name) for name in _LISTS}
    lists |= {"approaches": Approach, "kinds": ObstacleKind, "traits": Tag, "manners": Manner}
    allowances = [each for each in rules.resources.allowances(level) if each.most]
    # A rulebook with no starter is shown no example, as its first adventure has secrets.
    starter = own_folder(rules.system) / "starter.toml"
    sections = {
        "The format": prompt.role,
        f'Words for system = "{rules.system}"': "\n".join(
            f"{name}: {' '.join(words)}" for name, words in lists.items() if words
        ),
        f"The most that it may give, at level {level}": "\n".join(
            f"{each.most} of: {' '.join(each.gained)}" for each in allowances
        ),
        "The heroes": layout.text(views.sheet(now)),
        f"Their world. The town is {rules.town}": layout.text(world_views.world(now)),
        "People who can be cast": "\n".join(
            _cast_entry(who) for who in _known(now) if not who.gone
        ),
        "Vows, which add_adventure takes as its vow": "\n".join(
            f"{vow.text}: {prompt.cues[vow.next_part]}"
            for vow in now.game.world.vows
            if vow.next_part
        ),
        "An example": starter.read_text("utf-8") if starter.is_file() else "",
    }
    return "\n\n".join(f"## {title}\n{text}" for title, text in sections.items() if text)


def _known(now: Position) -> list[PersonRecord]:
    """Those whom the player knows of. The cast of a job that has not been played is a secret."""
    world = now.game.world
    sworn = [
        who for vow in world.vows for who in (vow.person, vow.adversary) if who in world.people
    ]
    found = [*calls.known(now.stage), *(world.people[who] for who in sworn), *world.gone]
    return list({who.id: who for who in found}.values())


def _cast_entry(who: PersonRecord) -> str:
    pronoun = who.pronoun if who.pronoun in ("he", "she") else ""
    keys = {"id": who.id.partition(":")[2], "pronoun": pronoun}
    pairs = ", ".join(f'{key} = "{value}"' for key, value in keys.items() if value)
    return f'cast."{who.name}" = {{ {pairs} }}'


def add(campaign: Campaign, text: str, vow: str = "") -> StoredTurn:
    """Puts the adventure on the job board, in a turn of its own. Raises with every problem."""
    if len(text) > LONGEST:
        raise Refusal(f"An adventure can be {LONGEST:,} characters long. Shorten it.")
    sworn = _vow(campaign.now, vow).id if vow.strip() else ""
    scenario = _checked(campaign.now, _FENCE.sub("", text.removeprefix("\ufeff")))
    # Its stored name stands for its text, and can be no other adventure's.
    key = f"written-{scenario.id[:40]}-{sha256(as_document(scenario).encode()).hexdigest()[:8]}"
    document = as_document(scenario.model_copy(update={"id": key}))
    move = Reading(Action(ActionKind.POST_JOB, sworn, key), f"post {scenario.title}")
    return campaign.play(move, {GENERATED + key: document})


def _vow(now: Position, named: str) -> Vow:
    leading = [vow for vow in now.game.world.vows if vow.next_part]
    exact = [vow for vow in leading if words_of(vow.text) == words_of(named)]
    found = exact or [vow for vow in leading if all_words_match(words_of(named), vow.text)]
    if len(found) == 1 or exact:
        return found[0]
    texts = [f'"{vow.text}"' for vow in leading]
    fix = f"The vows are {listing(texts)}." if texts else "There is none: leave it out."
    raise Refusal(f"{excerpt(named)} does not name one open vow. {fix}")


def _checked(now: Position, text: str) -> Scenario:
    scenario, rules, known = read_checked(text, SOURCE, LEXICONS), now.content.rules, _known(now)
    if scenario.system != rules.system:
        problems = [Problem("system", f'this campaign needs system = "{rules.system}".')]
    else:
        level = now.game.level
        gone = {who.id for who in known if who.gone}
        living = {*(who.id for who in known), *now.game.world.companions} - gone
        problems = [
            *fairness.unfair(scenario, rules.resources.allowances(level), level),
            *fairness.miscast(scenario, living, gone),
        ]
    if problems:
        raise FileProblems(SOURCE, problems, text)
    return scenario
