"""The facts of a campaign file, taken through the command line alone.

The release that records a campaign writes its facts down, and every later one must find them again.
"""

import hashlib
import html
import json
import re
import shutil
import tempfile
from pathlib import Path

from typer.testing import CliRunner

from solo_gm.cli.app import app

RECORDED = sorted((Path(__file__).parents[1] / "journals").glob("*.sqlite"))
VIEWS = ("sheet", "inventory", "world", "quests", "map", "recap", "set names", "set places")
_MENU = re.compile(r"^ +1 ", re.MULTILINE)
_CHART = re.compile(r'<figure class="chart">.*?</figure>', re.DOTALL)


def facts_file(campaign):
    return campaign.with_suffix(".json")


def run(*arguments, lines=()):
    typed = "".join(f"{line}\n" for line in lines)
    result = CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def play(path, lines):
    """The reply to each line, as `play --json` gives it, from a copy of the campaign."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(path, Path(folder) / "copy.sqlite")
        return [*map(json.loads, run("play", copy, "--json", lines=lines).splitlines())][1:]


def exported(path):
    return [*map(json.loads, run("export", path, "--format", "jsonl").splitlines())][1:]


def story(path):
    """A digest of each turn's command, lines and retelling."""
    told = ([turn["command"], turn["lines"], turn["prose"]] for turn in exported(path))
    return [hashlib.sha256(json.dumps(each).encode()).hexdigest()[:8] for each in told]


def charts(path):
    """The caption and the table of each fight's chart in the book."""

    def text(markup):
        return " ".join(html.unescape(re.sub("<.*?>", " ", markup)).split())

    found = _CHART.findall(run("export", path, "--format", "html"))
    return [[*map(text, re.findall(r"<(?:figcaption|tr)>(.*)", chart))] for chart in found]


def positions(path, numbers):
    """What is shown at each of those turns, which are reached from the head by undo."""
    turns, script = exported(path), []
    at = turns[-1]["turn"]
    for number in sorted(numbers, reverse=True):
        script += [(number, None, f"undo {at - number}")] if number < at else []
        script += [(number, view, view) for view in VIEWS]
        # The oracle keeps to its answers, which shows only when it is asked again.
        if turns[number]["command"].startswith("ask "):
            script += [(number, "again", turns[number]["command"]), (number, None, "undo")]
        at = number
    found = {}
    replies = play(path, [line for _, _, line in script])
    for (number, view, _), reply in zip(script, replies, strict=True):
        facts = found.setdefault(str(number), {})
        if view == "again":
            facts["asked again"] = [e for e in reply["events"] if e["type"].startswith("oracle")]
        elif view:
            facts |= {key: reply[key] for key in ("turn", "phase", "choices", "state")}
            # A menu may follow, whose wording is no fact of the campaign's.
            shown = _MENU.split(reply["text"])[0]
            lines = [" ".join(line.split()) for line in shown.splitlines() if line]
            facts[view] = lines if reply["ok"] else lines[:1]
    return found


def missing(expected, found, where):
    """Each fact that has changed or gone. A new key, line or choice is neither."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for key, value in expected.items():
            if key not in found:
                yield f"{where}.{key} is gone"
            elif key in (*VIEWS, "choices") and isinstance(value, list):
                rest = iter(found[key])  # so that they must come in the same order
                yield from (f"{where}.{key} lacks {each!r}" for each in value if each not in rest)
            else:
                yield from missing(value, found[key], f"{where}.{key}")
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for at, pair in enumerate(zip(expected, found, strict=True)):
            yield from missing(*pair, f"{where}[{at}]")
    elif expected != found:
        yield f"{where} was {expected!r:.200}, and is {found!r:.200}"
