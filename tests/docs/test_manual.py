"""Every command that the manual gives is run, and its links and pictures are checked."""

import ast
import re
import runpy
import shlex
import shutil
import sys
import tomllib
from importlib.metadata import version
from itertools import product

import pytest
import tomli_w
from typer.testing import CliRunner

from solo_gm.cli.app import app
from solo_gm.commands.replies import answer
from solo_gm.core.text import slug
from support.games import ROOT, WELL, campaign, play
from support.sweeps import sized

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
# Its commands depend on one another, and tests/cli/test_authoring.py runs them in order.
TUTORIAL = ROOT / "docs/first-adventure.md"
BLANKS = {
    **{"NAME": "mine", "S": "fable", "N": "1", "TURN": "1", "WORDS": "kippers", "EXPR": "2d6+1"},
    **{"QUESTION": "rain?", "ODDS": "likely", "ID": "heist", "TABLE": "kippers"},
    **{"FILE": "well.toml", "ID_OR_FILE": "well.toml", "FILE_OR_NAME": "ferry"},
    **{"FILE_OR_FOLDER": "weather.csv", "URL": "localhost", "SOURCE": "kippers.toml"},
}
# Where a blank means something else.
OWN_BLANKS = {
    "new NAME": "new fresh",
    "--branch NAME": "--branch main",
    "-o FILE": "-o story.md",
    "backup NAME FILE": "backup mine copy.sqlite",
    "restore NAME FILE": "restore mine saved.sqlite",
}
FILES = {
    "well.toml": WELL,
    "weather.csv": "d2,Weather\n1,Rain\n2,Sun\n",
    "vault/Oracles/Planet.md": "# Planet\n\n| d2 | Kind |\n|---|---|\n| 1 | Ice |\n| 2 | Gas |\n",
    "starforged.json": '{"origin": ["a star"]}',
    **{
        f"home/tables/{key}.toml": f'[{key}]\nname = "{key}"\nrows = ["one"]'
        for key in ("kippers", "planet", "weather")
    },
}


def written(page, program):
    """In a fence, up to any pipe or remark; or between backticks."""
    fenced = re.findall(rf"(?m)^({program} .*?)(?:  | \| |$)", "".join(page.split("```")[1::2]))
    return fenced + re.findall(rf"`({program}(?: [^`]*)?)`", "".join(page.split("```")[::2]))


def spelt_out(command):
    """With none of its options and with all, and with each of any alternatives."""
    for form in {re.sub(r" \[.*?\]", "", command), re.sub(r"[\[\]]", "", command)}:
        for said, meant in OWN_BLANKS.items():
            form = form.replace(said, meant)
        # Long simulations are cut short.
        form = re.sub(r"(--runs|--turns) \d+", r"\1 3", " ".join(form.replace("...", "").split()))
        words = (word.replace("\\", "").split("|") for word in shlex.split(form)[1:])
        for each in product(*words):
            short = {
                "check": ["--runs", "1"],
                "fight": ["--runs", "3"],
                "campaign": ["--turns", "3"],
                "delete": ["--yes"],  # there is no terminal here to ask on
                "restore": ["--yes"],
            }
            more = next((short[word] for word in each[:2] if word in short), [])
            yield (*(BLANKS.get(word, word) for word in each), *more)


COMMANDS = sorted(
    {
        arguments
        for path, page in PAGES.items()
        for command in written(page, "solo-gm") * (path != TUTORIAL)
        for arguments in spelt_out(command)
        # These need a server or a client, which tests/assist gives them.
        if arguments[:1] != ("mcp",) and arguments[:2] != ("ai", "check")
    }
)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("manual") / "mine.sqlite"
    with campaign(path) as game:
        play(game, "try to accept the job")
    return path


@pytest.fixture
def folder(tmp_path, monkeypatch, played):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "home/campaigns").mkdir()
    shutil.copy(played, tmp_path / "home/campaigns")
    shutil.copy(played, tmp_path / "saved.sqlite")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MY_KEY", "not-a-real-key")
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("arguments", COMMANDS, ids=" ".join)
def test_a_shell_command_runs(folder, arguments):
    arguments = [word.replace("~", str(folder)) for word in arguments]
    result = CliRunner().invoke(app, arguments, input="", catch_exceptions=False)
    assert result.exit_code == 0 and result.output, result.output


def test_the_commands_at_any_prompt_run(folder):
    table = PAGES[ROOT / "docs/commands.md"].partition("## At any prompt")[2].partition("\n## ")[0]
    blanks = {"THING": "the spoons", "TOPIC": "luck", "TEXT": "hello", "DICE": "d6", **BLANKS}
    blanks |= {"NAME": "Orla", "NAME:": "Orla:", "NEW": "Orla Finch", "GOAL": "find Ilse"}
    blanks |= {"person\\|place\\|clock": "person", "easy\\|fair\\|hard": "easy"}
    cells = " ".join(re.findall(r"(?m)^\| (`.*?`) \| ", table)).replace(
        "set ...", "set xp foes off"
    )
    lines = [
        " ".join(blanks.get(w, w) for w in each.split()) for each in re.findall("`(.*?)`", cells)
    ]
    with campaign(folder / "c.sqlite") as game:
        assert all(answer(game, line).ok for line in ("accept the job", "talk about her husband"))
        assert len(lines) > 30 and [line for line in lines if not answer(game, line).ok] == []


@pytest.mark.parametrize(
    ("script", "arguments", "said"),
    [
        ("benchmarks/reading.py", ["--misses", "lines.toml"], "right"),
        ("benchmarks/export.py", ["mine"], "lonelog"),
        ("journals/record.py", ["."], "Recorded"),
    ],
)
def test_a_quick_script_runs(folder, monkeypatch, capsys, script, arguments, said):
    situations = tomllib.loads((ROOT / "tests/parser/lines/working.toml").read_text("utf-8"))
    few = {"situations": situations["situations"][:2]}
    (folder / "lines.toml").write_text(tomli_w.dumps(few), "utf-8")
    # record.py passes over a campaign that is there already.
    for name in sized(("querulents", "fable-town", "querulents-talk"), ()):
        for suffix in ("sqlite", "json"):
            (folder / f"{name}-{version('solo-gm')}.{suffix}").touch()
    monkeypatch.setattr(sys, "argv", [script, *arguments])
    monkeypatch.setattr(sys, "path", [*sys.path])
    runpy.run_path(str(ROOT / "tests" / script), run_name="__main__")
    assert said in capsys.readouterr().out


def test_the_scripts_that_the_manual_names_still_find_what_they_import(monkeypatch):
    """Most take minutes, so they are run by hand."""
    monkeypatch.syspath_prepend(ROOT / "tests/benchmarks")  # as it is for a script run from there
    named = {name for page in PAGES.values() for name in re.findall(r"tests/\S+?\.py", page)}
    assert {str(p.relative_to(ROOT)) for p in ROOT.glob("tests/benchmarks/*.py")} <= named
    for name in named:
        body = ast.parse((ROOT / name).read_text("utf-8")).body
        imports = [each for each in body if isinstance(each, ast.Import | ast.ImportFrom)]
        exec(compile(ast.Module(imports, []), name, "exec"), {})


def test_every_link_leads_somewhere():
    for path, page in PAGES.items():
        prose = re.sub(r"`[^`]*`", "", "".join(page.split("```")[::2]))
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            linked = (path.parent / target).resolve() if target else path
            assert linked.exists(), (path.name, target)
            headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(linked, ""))
            assert not anchor or slug(anchor) in map(slug, headings), (path.name, anchor)


def test_the_picture_and_the_diagram_are_those_of_todays_game():
    """If not, run python docs/pictures.py"""
    script, page = runpy.run_path(ROOT / "docs/pictures.py"), PAGES[ROOT / "docs/architecture.md"]
    assert script["with_diagram"](page) == page

    def words(svg):
        return re.sub(r"(?s)<style>.*</style>|<[^>]*>|&#160;|\s", "", svg)

    assert words(script["picture"]()) == words((ROOT / "docs/play.svg").read_text("utf-8"))
