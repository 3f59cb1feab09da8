"""Fits the parser's weights to the working lines: python tests/benchmarks/fit_weights.py

The weights are those under which each line's right guesses are likeliest, kept small.
"""

import sys
import tomllib
from collections import Counter
from functools import partial
from itertools import chain, islice
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

sys.path.insert(0, str(Path(__file__).parents[1]))

from solo_gm.campaign.context import Context
from solo_gm.core.errors import Refusal
from solo_gm.parser import free_text, weighing
from solo_gm.parser.line import TypedLine
from solo_gm.parser.syntax.sentences import sentences
from support import lines, plans, talk
from support.games import ROOT
from support.obstacles import ObstacleAt, standing_at

FOLDER = ROOT / "tests/parser"
HEADER = """\
# The weight of each clue to what a line means, for each kind of guess.
# Made by tests/benchmarks/fit_weights.py. Add a working line and fit again, rather than edit this.
"""
# How hard a weight is pulled to nothing: that of a guess's own clue, and of one of the line's.
OWN_PULL, SHARED_PULL = 0.7, 3.5
FEWEST_LINES, LEAST_WEIGHT = 4, 0.1
PLAIN_TIMES = 3  # that a plain line is counted, since it must never be asked about
WORKERS = 2
_LABEL_OF = {"nothing": "nothing", "idea": "try", "speech": "speak", "oracle": "ask"}


def outcome(guess):
    """The guess's reading, or else its refusal."""
    try:
        return (guess.offered or guess.read if guess.choice else guess.read)()
    except Refusal as refusal:
        return refusal


def fits_a_line(now, situation, means, guess, got):
    if guess.choice and not isinstance(got, Refusal):
        stems = {each.stem for each in now.question.offers if each.command in means}
        if any(o.action == got.action and o.stem in stems for o in now.question.offers):
            return True
    if isinstance(got, Refusal):
        if guess.kinds[1:] == ("plan",):  # "How?" is no answer, unless nothing was meant
            return False
        cannot = "nothing" in means and not guess.choice
        return cannot or _LABEL_OF.get(guess.kinds[0]) in means
    return lines._fits(got, now, situation, means)


def fits_a_remark(now, label, _, got):
    return talk.is_right(got, now, label)


def fits_a_plan(now, plan, guess, got):
    deed = guess.kinds == ("offer", "offer deed") and not plan["bad"]
    alike = deed and plans.approaches_of(got, now) & set(plan["approaches"])
    return guess.kinds[1:] == ("plan",) or bool(alike)


def spoken(pattern):
    return (each for path in sorted(FOLDER.glob(pattern)) for each in lines.labelled(path))


def labelled():
    """Each working line with its group, its situation, and a test of whether a guess is right."""
    plain = [*spoken("lines/working-plain.toml")] * (PLAIN_TIMES - 1)
    for _, (name, now, situation, says, means) in chain(spoken("lines/working*.toml"), plain):
        yield name, says, situation, partial(fits_a_line, now, situation, means)
    for label, (name, now, situation, says, _) in spoken("talk/working*.toml"):
        yield name, says, situation, partial(fits_a_remark, now, label)
    for path in sorted(FOLDER.glob("plans/working*.toml")):
        for plan in tomllib.loads(path.read_text("utf-8"))["plans"]:
            now = standing_at(ObstacleAt.named(plan["at"]))
            yield (
                plan["at"],
                plan["says"],
                Context().situation(now),
                partial(fits_a_plan, now, plan),
            )


def example(says, situation, fits):
    """For each guess at the line: whether it is right, and the value of each weight's clue."""
    line = TypedLine(says, situation)
    return [
        (
            fits(guess, outcome(guess)),
            {
                (kind, name, clues is line.clues): float(value)
                for kind in guess.kinds
                for clues in (guess.clues, line.clues)
                for name, value in clues.items()
                if value
            },
        )
        for guess in free_text.guesses(line)
    ]


def fit(examples):
    """The weights, by kind and clue. A line that no guess has right teaches nothing."""
    examples = [each for each in examples if any(right for right, _ in each)]
    counts = Counter(key for each in examples for key in {k for _, clues in each for k in clues})
    wins = Counter(k for each in examples for k in {k for r, clues in each if r for k in clues})
    keys = sorted(k for k, n in counts.items() if not k[2] or (n >= FEWEST_LINES and wins[k]))
    for _ in range(2):  # the second time without those that came to little
        weights = _best_weights(examples, keys)
        keys = [key for key in keys if abs(weights[key]) >= LEAST_WEIGHT]
    tables = {}
    for key in keys:
        table = tables.setdefault(key[0], {})
        table[key[1]] = round(table.get(key[1], 0) + weights[key], 2)
    return tables


def _best_weights(examples, keys):
    column, rows = {key: at for at, key in enumerate(keys)}, [r for each in examples for r in each]
    cells = [
        (v, at, column[k]) for at, (_, c) in enumerate(rows) for k, v in c.items() if k in column
    ]
    values, *places = zip(*cells, strict=True)
    clues = sparse.csr_matrix((values, tuple(places)), (len(rows), len(keys)))
    right = np.array([is_right for is_right, _ in rows], float)
    line = np.repeat(range(len(examples)), [len(each) for each in examples])
    pull = np.array([SHARED_PULL if shared else OWN_PULL for _, _, shared in keys])

    def loss(weights):
        odds = np.exp(np.clip(clues @ weights, -200, 200))
        every, good = np.bincount(line, odds), np.bincount(line, odds * right)
        slope = clues.T @ (odds / every[line] - odds * right / good[line])
        return np.log(every / good).sum() + pull @ weights**2 / 2, slope + pull * weights

    best = optimize.minimize(loss, np.zeros(len(keys)), jac=True, method="L-BFGS-B", tol=1e-6)
    return dict(zip(keys, map(float, best.x), strict=True))


def write(tables):
    parts = [
        f'\n["{kind}"]\n' + "".join(f'"{name}" = {weight}\n' for name, weight in table.items())
        for kind, table in tables.items()
    ]
    (ROOT / "oracles/words" / weighing.FILE).write_text(HEADER + "".join(parts), "utf-8")


def examples_in(share):
    return [example(*e[1:]) for e in islice(labelled(), share, None, WORKERS) if sentences(e[1])]


if __name__ == "__main__":
    with Pool(WORKERS) as pool:
        found = [each for some in pool.map(examples_in, range(WORKERS)) for each in some]
    write(fit(found))
    print(f"{len(found)} lines, {sum(not any(r for r, _ in e) for e in found)} with no right guess")
