import pytest

from solo_gm.assist.assistant import Assistant
from solo_gm.assist.settings import Settings
from support import games
from support.models import Scripted


@pytest.fixture
def server():
    with Scripted() as scripted:
        yield scripted


class Seat(Assistant):
    def say(self, line):
        """All that the player is shown, and keeps the reply."""
        self.reply = self.greeting() if line is None else self.answer(line)
        return [line for part in self.parts(self.reply) for line in part]


@pytest.fixture
def seat(server, tmp_path):
    """Sits down to an adventure, with the scripted server for a model that also retells."""
    opened = []

    def sit(scenario="the-salt-stair", system="fable", text=None, **chosen):
        path = tmp_path / f"{len(opened)}.sqlite"
        chosen = {"retell": True} | chosen
        opened.append(games.campaign(path, system, text=text, scenario=scenario))
        return Seat(opened[-1], Settings(url=server.url, model="tiny", **chosen).checked())

    yield sit
    for campaign in opened:
        campaign.journal.close()
