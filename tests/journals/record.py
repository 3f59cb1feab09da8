"""Record campaigns and their facts, for every later release to open. Run it once for each release.

    python tests/journals/record.py [FOLDER]

The files are named for the version, and none is ever replaced.
"""

import json
import os
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from solo_gm.campaign.campaign import Campaign
from solo_gm.commands.replies import answer
from solo_gm.core.errors import SoloGmError
from solo_gm.core.streams import Streams
from solo_gm.journal.journal import Retold
from solo_gm.simulation.players import careful

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import recorded
from support.recorded import run

MOST_TURNS = 1000
SAMPLES = 6  # turns, evenly spaced, whose facts are kept beside those of the unusual ones
TABLES = {
    "folk": "Ansa\nBirke\nCorvin\nDagny\nEskil\nFreydis\nGorm\nHalla\nIvo\nJorunn\n",
    "haunts": "Ruined tower\nGallows Oak\nFlooded quarry\nOld lime kiln\n",
    "snags": "A wheel comes off.\nIt starts to hail.\nThe bridge is up.\n",
}
ADDITIONS = (
    "add person Orla (she), a ferrywoman",
    "add place the Weeping Weir, where I was born",
    "add thread who burned the mill",
    "add item a silver key",
    "roll on snags",
    "set names to folk",
    "set places to haunts",
    "set complications to snags",
    "ask is anybody following us?",
)


class Recorder:
    """A campaign, and a careful player who notes the turns whose facts are worth keeping."""

    def __init__(self, campaign):
        self.campaign, self.whim, self.noted = campaign, Streams(1), set()

    @property
    def game(self):
        return self.campaign.now.game

    def type(self, *lines):
        for line in lines:
            if not (reply := answer(self.campaign, line)).ok:
                raise SoloGmError(f"{line}: {reply.lines[0].text}")
        self.noted.add(self.campaign.head.number)

    def play_until(self, stop):
        while not stop():
            if self.campaign.head.number > MOST_TURNS:
                raise SoloGmError(f"No place to stop in {MOST_TURNS} turns. Try another seed.")
            now = self.campaign.now
            self.campaign.play(careful(now.stage, now.question, self.whim))
        self.noted.add(self.campaign.head.number)

    def branch_off(self):
        self.play_until(lambda: self.campaign.head.number >= 10)
        self.type("undo 3", "note the ferryman is lying")

    def offered(self, start):
        commands = (each.command for each in self.campaign.now.question.choices)
        return next((each for each in commands if each.startswith(start)), None)


def in_a_fight(player):
    """With a vow and a scene of the player's own behind it. In Querulents the bids are out."""

    def in_mid_round():
        kinds = {event["type"] for event in player.campaign.head.events}
        return "bids_revealed" in kinds and not {"tell_given", "fight_ended"} & kinds

    player.branch_off()
    player.type("vow find my sister Ilse, taken by Captain Rook", "add clock the tide 4")
    player.play_until(lambda: player.game.at_leisure and player.offered("begin"))
    player.type("scene At the harbour a ferrywoman sits by some barrels", "tick tide")
    player.play_until(lambda: player.offered("end scene"))
    player.type("there is a lantern", "meet a cook", "end scene")
    player.type(player.offered(f"begin {player.game.world.leads[0].title}"))
    querulents = player.campaign.content.setup.system == "querulents"
    player.play_until(
        lambda: (
            player.game.script and (in_mid_round() if querulents else player.game.adventure.battle)
        )
    )


def in_a_talk(player):
    """In the player's own adventure, with heroes made by hand and a retelling."""
    player.play_until(lambda: player.campaign.head.number == 3)
    player.play_until(lambda: player.game.adventure.scene)
    campaign = player.campaign
    campaign.head = campaign.journal.retell(campaign.head, Retold(1, 2, ["It began in the rain."]))
    player.type(*ADDITIONS)
    player.branch_off()
    player.play_until(lambda: player.offered("talk to"))
    player.type(player.offered("talk to"), "talk about the librarian", "ask will it rain today?")


def in_town(player):
    """With a past, and by way of a plan, real dice and a shop."""

    def has_a_past():
        game = player.game
        ties = {"friend", "grudge", "foe"} <= {memory.kind for memory in game.world.memories}
        return game.at_leisure and game.adventures_ended > 3 and ties and game.world.visits

    player.play_until(lambda: player.campaign.now.stage.obstacle)
    answer(player.campaign, "plan")
    player.type(player.campaign.context.readings[0], "yes")
    player.branch_off()
    player.type(*ADDITIONS)
    player.play_until(lambda: player.offered("attack") and player.game.party.fight)
    player.type("set dice manual")
    player.play_until(lambda: player.game.rolling)
    player.type("set dice auto")
    player.play_until(lambda: player.game.at_leisure and player.offered("visit"))
    player.type(player.offered("visit"))
    player.type(player.offered("leave"))
    player.play_until(lambda: has_a_past() and player.offered("begin"))
    player.type("ask will the thaw come early?")


def own_adventure(folder):
    """The starter, under the id of a built-in adventure."""
    run("scenario", "new", path := folder / "the-proving-pit.toml", "--system", "querulents")
    return path


def record(path, play, *options):
    """The turns that the player noted."""
    run("new", path, *options)
    try:
        with Campaign.open(path) as campaign:
            play(player := Recorder(campaign))
    except BaseException:
        path.unlink()
        raise
    return player.noted


def write_facts(path, noted):
    story = recorded.story(path)
    head = len(story) - 1
    numbers = {*(head * nth // SAMPLES for nth in range(SAMPLES + 1)), *noted}
    turns = recorded.positions(path, [number for number in numbers if number <= head])
    facts = {"story": story, "charts": recorded.charts(path), "turns": turns}
    with recorded.facts_file(path).open("x", encoding="utf-8") as file:
        file.write(laid_out(facts, depth=3) + "\n")


def laid_out(value, depth):
    """JSON with one fact to a line."""
    if not (depth and isinstance(value, dict)):
        return json.dumps(value, ensure_ascii=False)
    rows = (f"{json.dumps(key)}: {laid_out(each, depth - 1)}" for key, each in value.items())
    return "{\n" + ",\n".join(rows) + "\n}"


def main(folder, scratch):
    os.environ["SOLO_GM_HOME"] = str(scratch)
    for name, rows in TABLES.items():
        (scratch / f"{name}.txt").write_text(rows)
        run("oracle", "import", scratch / f"{name}.txt")
    fable, querulents = (("--system", each, "--seed", 1) for each in ("fable", "querulents"))
    plans = {
        "fable": (in_a_fight, *fable, "--quick"),
        "querulents": (in_a_fight, *querulents, "--quick"),
        "fable-town": (in_town, *fable, "--quick"),
        "querulents-talk": (in_a_talk, *querulents, "--scenario", own_adventure(scratch)),
    }
    for name, plan in plans.items():
        path, noted = folder / f"{name}-{version('solo-gm')}.sqlite", set()
        if not path.exists():
            noted = record(path, *plan)
            print(f"Recorded {path}")
        if not recorded.facts_file(path).exists():
            write_facts(path, noted)
            print(f"Wrote {recorded.facts_file(path)}")


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent, Path(scratch))
    except SoloGmError as error:
        sys.exit(str(error))
