"""Plays an adventure under each rulebook with the given solo-gm program, away from any checkout."""

import json
import os
import random
import subprocess
import sys
import tempfile


def play(program, system, folder):
    options = {"cwd": folder, "env": {**os.environ, "SOLO_GM_HOME": folder}, "text": True}
    new = [program, "new", system, "--system", system, "--quick", "--seed", "1"]
    subprocess.run(new, check=True, stdout=subprocess.DEVNULL, **options)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    chooser = random.Random(1)
    with subprocess.Popen([program, "play", system, "--json"], **pipes, **options) as game:
        while not (reply := json.loads(game.stdout.readline()))["state"]["adventures_ended"]:
            assert reply["ok"] and reply["turn"] < 600, reply["text"]
            print(chooser.choice(reply["choices"]), file=game.stdin, flush=True)
    assert game.returncode == 0
    subprocess.run([program, "replay", system, "--verify"], check=True, **options)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("fable", "querulents"):
            play(sys.argv[1], name, scratch)
