"""Whether the lowest versions that pyproject.toml declares really work.

It installs exactly those into a throwaway environment, and runs every command that uses a
dependency of its own. With --tests it also runs pytest there, with any arguments that follow. Last
it adds the lowest ai extra, which needs a newer pydantic, and imports that.
"""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]

FILES = {
    "sky.csv": "d6,Sky\n1-5,Caf\u00e9 fog\n6,The miller\u2019s ghost\n".encode("cp1252"),
    "inns.md": b"| d2 | Inn |\n|-|-|\n| 1 | *The Eel* |\n| 2 | The Owl |\n",
    "folk.yaml": b"hill: [Ida, Tom]\n",
}
LINES = "1\nlook\nroll 4d6dl1\ndraw from sky\nnote x\nodds 2d6\nhelp\nwhy\nundo\nlok\n"
COMMANDS = [
    "--help",
    "roll 2d6",
    f"oracle import {' '.join(FILES)}",
    "oracle show sky",
    "oracle ask --odds likely rain",
    "new a --system fable --quick --seed 1",
    "new b --system querulents --quick --seed 1",
    "play a",
    "play b --json",
    "list",
    "replay a --verify",
    "export a --format html -o a.html",
    "export a --format markdown -o a.md",
    "scenario new mine",
    "check mine.toml",
    "simulate fight --system fable --foe gnoll --runs 5",
    "simulate campaign --system querulents --turns 30",
    "ai --help",
]


def lowest(requirement):
    return re.sub(r">=([^,]+).*", r"==\1", requirement)


def main(folder):
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    extras = PROJECT["optional-dependencies"]
    pins = [lowest(each) for each in PROJECT["dependencies"]]
    testing = [each for each in extras["dev"] if re.match("pytest|hypothesis|icepool", each)]
    install = [programs / "pip", "install", "--quiet", "--no-compile"]
    print(*pins, flush=True)
    wanted = [*pins, *(testing if "--tests" in sys.argv else []), "--editable", ROOT]
    if subprocess.run([*install, *wanted]).returncode:
        return 1
    for name, data in FILES.items():
        (folder / name).write_bytes(data)
    environment, failures = {**os.environ, "SOLO_GM_HOME": str(folder / "home")}, 0
    for command in COMMANDS:
        words = [programs / "solo-gm", *command.split()]
        done = subprocess.run(
            words, input=LINES.encode(), capture_output=True, cwd=folder, env=environment
        )
        failed = bool(done.returncode) or b"Traceback" in done.stderr
        print("FAILED" if failed else "ok    ", command)
        print(done.stderr.decode()[-600:] if failed else "", end="")
        failures += failed
    if "--tests" in sys.argv:
        paths = sys.argv[sys.argv.index("--tests") + 1 :]
        failures += subprocess.run([programs / "pytest", *paths], cwd=ROOT).returncode
    ai = [programs / "python", "-c", "import solo_gm.assist.client, solo_gm.assist.server"]
    for step in ([*install, *map(lowest, extras["ai"])], ai):
        failures += subprocess.run(step).returncode
    print("FAILED" if failures else "All of it works.")
    return failures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(bool(main(Path(name))))
