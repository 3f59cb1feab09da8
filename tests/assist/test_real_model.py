"""Against a real model, and only on request. docs/ai.md has the command and the figures.

SOLO_GM_TEST_URL and SOLO_GM_TEST_MODEL name it, and SOLO_GM_TEST_LINES a file of labelled lines.
"""

import os
import time
from collections import Counter
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

import pytest

from solo_gm.assist import link, passages, reading, retelling
from solo_gm.assist.errors import Unusable
from solo_gm.assist.model import Model
from solo_gm.assist.settings import Settings
from solo_gm.commands.replies import reading_of
from solo_gm.core.streams import Streams
from solo_gm.engine import entities
from solo_gm.parser.names import nameable
from solo_gm.parser.readings import AskBack
from solo_gm.simulation.players import careful
from support import games, lines

pytestmark = pytest.mark.skipif(not os.getenv("SOLO_GM_TEST_URL"), reason="needs a real model")

ADVENTURES = {
    "fable": ("the-salt-stair", "the-bile-harvest", "the-underwriter"),
    "querulents": ("the-goblin-toll", "the-noon-heist", "the-dragons-heir"),
}


@pytest.fixture
def chosen():
    url, model = os.environ["SOLO_GM_TEST_URL"], os.getenv("SOLO_GM_TEST_MODEL", "local")
    return Settings(url=url, model=model, timeout=300).checked()


def remembering(reader):
    """So that the model is asked once a line."""
    outcome = []

    def read(says, situation):
        if not outcome:
            try:
                outcome.append(reader(says, situation))
            except Exception as error:
                outcome.append(error)
        if isinstance(outcome[0], Exception):
            raise outcome[0]
        return outcome[0]

    return read


def saying_yes(reader):
    """As a player who agrees whenever one reading is put to them."""

    def read(says, situation):
        try:
            return reader(says, situation)
        except AskBack as doubt:
            if len(doubt.readings) != 1:
                raise
            return reading_of(doubt.readings[0], situation)

    return read


def test_reading(chosen, monkeypatch):
    monkeypatch.setattr(link, "FIRST_PAUSE", 0)
    path = Path(os.getenv("SOLO_GM_TEST_LINES", lines.FOLDER / "working.toml"))
    notices, asked, tallies = [], [], {"offline": Counter(), "with the model": Counter()}
    model = link.ModelLink(chosen, notices)
    classify = reading.classify

    def timed(*arguments):
        began = time.monotonic()
        try:
            print(f"\n{arguments[0]}\n    model: {(said := classify(*arguments))!r}")
            return said
        finally:
            asked.append(time.monotonic() - began)

    monkeypatch.setattr(reading, "classify", timed)
    for case in lines.situations(path):
        before = len(asked)
        readers = (reading_of, remembering(partial(reading.read, link=model)))
        for tally, reader in zip(tallies.values(), readers, strict=True):
            result, agreed = (lines.judge(*case, reader=r) for r in (reader, saying_yes(reader)))
            tally.update(
                {
                    "lines": 1,
                    "right": result.right,
                    "played wrongly": result.acted and not result.right,
                    "right, or so after a yes": result.right or agreed.right,
                    "offered a wrong move": agreed.acted and not (agreed.right or result.acted),
                }
            )
        if len(asked) > before:
            print(f"    then: {result.got[:100]}\n    meant: {result.means}")
    print(f"\n{path.name}: {len(asked)} lines went to the model, median {median(asked):.1f} s")
    for name, tally in tallies.items():
        total = tally.pop("lines")
        print(f"{name}, of {total}:", *(f"{k} {n} ({n / total:.1%});" for k, n in tally.items()))
    assert not any("server" in notice for notice in notices)
    offline, helped = tallies.values()
    assert helped["played wrongly"] - offline["played wrongly"] <= total / 100


def told(campaign):
    """Every third passage of a careful player's game, and then its recap."""
    whim, count = Streams(2), 0
    while count < 11 and not campaign.now.game.adventures_ended:
        if passage := passages.of_turn(campaign.head, campaign.now):
            yield from [passage] * (count % 3 == 1)
            count += 1
        campaign.play(careful(campaign.now.stage, campaign.now.question, whim))
    yield from filter(None, [passages.of_recap(campaign.now)])


def test_retelling(chosen, tmp_path):
    """It prints each pair. Only reading them finds a wrong fact that the checks let through."""
    model, verdicts, times = Model(chosen), Counter(), []

    def ask(messages, options):
        reply = model.ask(messages, options | {"seed": 1})
        print(f"MODEL: {reply}")
        return reply

    for system, scenarios in ADVENTURES.items():
        for scenario in scenarios:
            with games.campaign(tmp_path / scenario, system, scenario=scenario) as campaign:
                for passage in islice(told(campaign), 5):
                    print(f"\nTABLE ({passage.prompt}): {passage.text}")
                    began, verdict = time.monotonic(), "kept"
                    try:
                        retelling.retell(passage, nameable(entities.here(campaign.now.stage)), ask)
                    except Unusable as fault:
                        verdict = str(fault)
                    print(f"=> {verdict}")
                    verdicts[verdict] += 1
                    times.append(time.monotonic() - began)
    print(f"\n{verdicts.total()} retellings, median {median(times):.1f} s: {dict(verdicts)}")
    assert verdicts["kept"]
