"""How long importing takes, and what 5,000 tables or 100,000 rows cost, in processor time.

With --long, it measures only the tables of 100,000 rows.
"""

import gc
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from solo_gm.campaign.campaign import Campaign
from solo_gm.campaign.documents import tables_of
from solo_gm.commands.replies import answer

PROGRAM = [sys.executable, "-c", "from solo_gm.cli.app import main; main()"]
RUNS = 5


def datasworn(size):
    """Unindented and with bare rows, so that it has more rows than a real file of its size."""
    contents = {}
    while len(json.dumps(contents)) < size:
        key = f"table_{len(contents)}"
        rows = [
            {
                "_id": f"oracle_rollable.row:bench/all/{key}.{roll - 1}",
                "roll": {"min": roll, "max": roll},
                "text": f"Result {roll}"
                if roll % 10
                else "[On](oracle_rollable:bench/all/table_0)",
            }
            for roll in range(1, 101)
        ]
        contents[key] = {"_id": f"oracle_rollable:bench/all/{key}", "name": key, "rows": rows}
    return json.dumps({"datasworn_version": "0.1.0", "oracles": {"all": {"contents": contents}}})


def seconds(home, *arguments):
    environment = {**os.environ, "SOLO_GM_HOME": str(home)}
    start = sum(os.times()[2:4])
    command = [*PROGRAM, *map(str, arguments)]
    subprocess.run(command, env=environment, input=b"", capture_output=True, check=True)
    return sum(os.times()[2:4]) - start


def best(home, *arguments):
    return f"{min(seconds(home, *arguments) for _ in range(RUNS)):.2f} s"


def long_tables(folder):
    """Times each line, from typing it to the saved reply, on a list and on a weighted table."""
    os.environ["SOLO_GM_HOME"] = str(home := folder / "long")
    words = random.Random(1).choices(
        [f"{a}{b}o{c}" for a in "BDGKM" for b in "lr" for c in "tnx"], k=300_000
    )
    rows = [" ".join(words[at : at + 3]) for at in range(0, len(words), 3)]
    (folder / "plain.txt").write_text("\n".join(rows))
    weighted = (f"{row},{1 + at % 3}" for at, row in enumerate(rows))
    (folder / "weighted.csv").write_text("\n".join(["Result,Weight", *weighted]))
    seconds(home, "new", "a", "--system", "fable", "--quick", "--seed", 1)
    for file in (folder / "plain.txt", folder / "weighted.csv"):
        print(f"import {file.name}, 100,000 rows: {seconds(home, 'oracle', 'import', file):.1f} s")
    gc.set_threshold(200_000)  # as the program does
    for sitting in ("in a campaign", "in a later sitting"):
        tables_of.cache_clear()
        with Campaign.open(next(home.rglob("a.sqlite"))) as game:
            answer(game, "roll on twists")
            for key in ("plain", "weighted"):
                times = []
                for _ in range(21):
                    start = time.process_time()
                    assert answer(game, f"roll on {key}").ok
                    times.append(1000 * (time.process_time() - start))
                later = statistics.median(times[1:])
                print(f"roll on {key}: {times[0]:.0f} ms first {sitting}, then {later:.0f} ms")


def libraries(folder):
    (big := folder / "big.json").write_text(datasworn(2_000_000))
    times = [seconds(folder / f"home-{run}", "oracle", "import", big) for run in range(RUNS)]
    rows = big.read_text().count('"roll"')
    print(f"import 2 MB of Datasworn ({rows:,} rows): {min(times):.2f} s")

    (vault := folder / "vault").mkdir()
    body = "".join(f"| {roll} | Result {roll} |\n" for roll in range(1, 21))
    for number in range(5000):
        (vault / f"note-{number}.md").write_text(f"| d20 | Result |\n|---|---|\n{body}")
    empty, full = folder / "empty", folder / "full"
    print(f"import 5,000 notes: {seconds(full, 'oracle', 'import', vault):.1f} s")
    for home in (empty, full):
        seconds(home, "new", "a", "--system", "fable", "--quick", "--seed", 1)
    for arguments in (["play", "a"], ["oracle", "list"], ["oracle", "roll", "twists"]):
        without, with_them = best(empty, *arguments), best(full, *arguments)
        print(f"{' '.join(arguments)}: {without} with no library, {with_them} with 5,000 tables")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        long_tables(Path(name))
        if "--long" not in sys.argv:
            libraries(Path(name))
