"""Games for tests: in memory, on disk, and through the real program."""

import os
import random
import re
import subprocess
import sys
from dataclasses import replace
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unittest import mock

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.context import Context
from solo_gm.campaign.documents import documents_for, gather_scenarios
from solo_gm.campaign.editions import content_of
from solo_gm.campaign.position import Position
from solo_gm.cli.app import main
from solo_gm.core.errors import Refusal
from solo_gm.core.streams import Streams
from solo_gm.engine import step
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Setup
from solo_gm.parser.reader import read
from solo_gm.parser.readings import View
from solo_gm.rulebooks.registry import ABOUT, LEXICONS, RULEBOOKS
from solo_gm.scenario.reader import read_checked
from solo_gm.simulation.campaigns import MOST_TURNS

ROOT = Path(__file__).parents[2]
SYSTEMS = list(RULEBOOKS)
PROGRAM = [sys.executable, "-m", "solo_gm"]
# The manual's example adventure.
WELL = re.search(r"```toml\n(.*?)```", (ROOT / "docs/adventures.md").read_text(), re.S)[1]


def _setup(system, seed, heroes, text, scenario=None, **options):
    if text:
        scenario = read_checked(text, "test", LEXICONS)
        system, first, texts = scenario.system, scenario.id, {scenario.id: text}
    else:
        first, texts = gather_scenarios(system, scenario)
    heroes = heroes or ABOUT[system].usual_heroes
    return Setup(system, first, seed, heroes, **{"quick": True, **options}), texts


def content(system="fable", seed=1, heroes=None, text=None, **options):
    return content_of(documents_for(*_setup(system, seed, heroes, text, **options)))


def campaign(path, system="fable", seed=1, heroes=None, text=None, **options):
    return Campaign.create(path, *_setup(system, seed, heroes, text, **options))


def move(now, line):
    """What the parser makes of a line. An offer or a reading is already a move."""
    return read(line, Context().situation(now)) if isinstance(line, str) else line


def after(now, line):
    if isinstance(meant := move(now, line), View):
        raise Refusal(f"{line} is no move here.")
    return now.after(meant)


def play(campaign, line, documents=None):
    return campaign.play(move(campaign.now, line), documents)


class Table:
    """A game in memory that takes typed lines."""

    def __init__(self, text=None, **options):
        self.now, self.entry = Position.opening(content(text=text, **options))

    def play(self, *lines):
        for line in lines:
            self.now, self.entry = self.now.after(
                read(line, Context().situation(self.now, self.entry.command))
            )
        return self

    def fight_on(self):
        """Takes the first choice until the fight is over."""
        while self.game.phase == "fight":
            self.play("1")
        return self

    def refresh(self):
        """Works the question out again, after a test has changed the game by hand."""
        self.now = Position(self.now.content, self.game, {})
        return self

    def read(self, line):
        return read(line, Context().situation(self.now, self.entry.command)).command

    @property
    def game(self):
        return self.now.game

    @property
    def menu(self):
        return [offer.label for offer in self.now.question.menu]

    @property
    def told(self):
        return [event["text"] for event in self.events("told")]

    def events(self, kind):
        return [event for event in self.entry.events if event["type"] == kind]


def in_town(*lines, system="fable"):
    return Table(system=system, scenario="open-table").play(*lines)


def random_commands(system, seed, count, **options):
    """Commands picked from the choices, as a player who knows nothing would."""
    now, _ = Position.opening(content(system, seed, **options))
    chooser, commands = random.Random(seed), []
    for _ in range(count):
        commands.append(chooser.choice(now.question.choices).command)
        now, _ = after(now, commands[-1])
    return commands


def play_out(base, seed, player):
    """The game as it stands when the player has reached an ending."""
    played = replace(base, setup=replace(base.setup, seed=seed))
    (game, _), whim = step.begin(played), Streams(seed)
    for _ in range(MOST_TURNS):
        if game.adventures_ended:
            break
        offer = player(Stage(game, played), step.question(game, played), whim)
        game, _ = step.step(game, offer.action, played)
    return game


def run(*arguments, lines=()):
    """Runs the program's `main` in this process, which saves a second of starting up."""
    typed = "".join(f"{line}\n" for line in lines).encode()
    stdin, stdout, stderr = (TextIOWrapper(BytesIO(each), "utf-8") for each in (typed, b"", b""))
    argv, status = ["solo-gm", *map(str, arguments)], 0
    with mock.patch.multiple(sys, argv=argv, stdin=stdin, stdout=stdout, stderr=stderr):
        try:
            main()
        except SystemExit as leaving:
            status = leaving.code or 0
    if isinstance(status, str):  # as the interpreter treats a message
        print(status, file=stderr)
        status = 1
    stdout.seek(0), stderr.seek(0)
    return subprocess.CompletedProcess(argv, status, stdout.read(), stderr.read())


def spawn(*arguments, lines=(), **environment):
    """Runs the program in a process of its own, for what only a fresh one can show."""
    return subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **environment},
    )
