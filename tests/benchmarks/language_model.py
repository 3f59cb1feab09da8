"""What a real language model adds. docs/ai.md has the commands and the figures.

`lines` and `plans` read a seeded sample of a labelled file, without the model and with it, and
print totals. `voices` and `outcomes` print each reply, since only reading them finds a wrong fact
that the checks have let through.
"""

import argparse
import json
import random
import sys
import time
import tomllib
from collections import Counter
from functools import partial
from hashlib import sha256
from pathlib import Path
from statistics import median
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).parents[1]))

from solo_gm.assist import reading, voicing
from solo_gm.assist.errors import Unusable
from solo_gm.assist.model import Model
from solo_gm.assist.settings import LONGEST_WAIT, Settings
from solo_gm.commands import replies
from solo_gm.core.errors import Refusal
from solo_gm.parser.readings import AskBack, Reading
from support import lines, obstacles, plans


class Link:
    """A link that never rests the model, and that can keep its replies from one run to the next."""

    def __init__(self, options):
        chosen = Settings(url=options.url, model=options.model, timeout=LONGEST_WAIT).checked()
        self.model, self.cache, self.times, self.reply = Model(chosen), options.cache, [], ""
        self.kept = json.loads(self.cache.read_text()) if self.cache and self.cache.exists() else {}

    def ask(self, messages, options):
        key = sha256(json.dumps([messages, options]).encode()).hexdigest()
        if key not in self.kept:
            began = time.monotonic()
            reply = self.model.ask(messages, options | {"seed": 1})
            self.kept[key] = reply, time.monotonic() - began
            if self.cache:
                self.cache.write_text(json.dumps(self.kept))
        self.asked, (self.reply, seconds) = messages[-1]["content"], self.kept[key]
        self.times.append(seconds)
        return self.reply

    def do(self, _, work):
        try:
            return work(self.ask)
        except Unusable:
            return None


def sample(cases, options):
    cases = list(cases)
    random.Random(options.seed).shuffle(cases)
    return cases[: options.sample]


def score_line(case, reader):
    result = lines.judge(*case, reader=reader)
    wrong = result.acted and not result.right
    marks = {"right": result.right, "with at most a yes": result.after_a_yes}
    return marks | {"played wrongly": wrong}, f"{result.says} {result.means}", result.got


def score_plan(plan, reader):
    """A yes takes the first reading of a question. A ruling spends nothing, so is not played."""
    asked = []

    def noting(line, situation):
        try:
            asked.append(reader(line, situation))
        except Refusal as refusal:
            asked.append(refusal)
            raise
        return asked[0]

    result, first = plans.judge(plan, noting), asked[0]
    now = obstacles.standing_at(obstacles.ObstacleAt.named(plan["at"]))
    offered = first.readings[:1] if isinstance(first, AskBack) and not plan["bad"] else []
    yes = any(plans.approaches_of(each, now) & set(plan["approaches"]) for each in offered)
    typist = obstacles.Typist(now, lambda *_: first)
    played = isinstance(first, Reading) and typist.type("") is first
    marks = {
        "right": result.at_once,
        "with at most a yes": result.at_once or yes,
        "after one question": result.after_a_question,
        "played wrongly": played and not (result.at_once or typist.now.game.adventure.plan),
    }
    return marks, f"{plan['says']} {plan['bad'] or plan['approaches']}", result.got


def compare(cases, score, link, options):
    offline, helped, count = Counter(), Counter(), 0
    for case in sample(cases, options):
        asked, count = len(link.times), count + 1
        before, says, was = score(case, replies.reading_of)
        after, _, got = score(case, partial(reading.read, link=link))
        offline.update(before)
        helped.update(after)
        if options.show and len(link.times) > asked:
            marks = "".join("+" if each["with at most a yes"] else "-" for each in (before, after))
            print(f"{marks} {says}\n     was {was[:110]}\n     model {link.reply!r}: {got[:110]}")
    print(f"{options.file.name}: {count}, of which {len(link.times)} went to the model")
    for name, tally in (("offline", offline), ("with the model", helped)):
        print(f"  {name}:", ", ".join(f"{n} {what}" for what, n in tally.items()))


def answers(path):
    """The turn that each line of a file of talk leads to."""
    for _, now, situation, says, _ in lines.situations(path):
        try:
            read = replies.reading_of(says, situation)
            if isinstance(read, Reading):
                yield turns(now, says, [read])
        except Refusal:
            continue


def outcomes(path):
    """Each plan of the file, ruled on and agreed to."""
    for plan in tomllib.loads(path.read_text("utf-8"))["plans"]:
        now = obstacles.standing_at(obstacles.ObstacleAt.named(plan["at"]))
        typist = obstacles.Typist(now)
        if isinstance(read := typist.type(plan["says"]), Reading) and typist.now.ruling():
            yield turns(now, plan["says"], [read, typist.now.question.offers[0]])


def turns(now, says, moves):
    """As much of a campaign as a voice needs."""
    played = []
    for move in moves:
        now, entry = now.after(move, says)
        played.insert(0, SimpleNamespace(**vars(entry) | {"typed": says}, caption=entry.caption))
    return SimpleNamespace(now=now, head=played[0], recent=lambda _: played)


def prose(campaigns, link, options):
    verdicts = Counter()
    for part in sample(filter(None, map(voicing.of_turn, campaigns)), options):
        verdict = "kept"
        try:
            part.write(link.ask)
        except Unusable as fault:
            verdict = str(fault)
        verdicts[verdict] += 1
        print(f"{link.asked}\n  MODEL: {link.reply}\n  => {verdict}\n", flush=True)
    print(f"{verdicts.total()} replies: {dict(verdicts)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["lines", "plans", "voices", "outcomes"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--url", default="localhost:8080")
    parser.add_argument("--model", default="local")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cache", type=Path, help="a file in which to keep the model's replies")
    parser.add_argument("--show", action="store_true", help="print each line that is sent")
    options = parser.parse_args()
    link, path = Link(options), options.file
    if options.what == "lines":
        compare(lines.situations(path), score_line, link, options)
    elif options.what == "plans":
        compare(tomllib.loads(path.read_text("utf-8"))["plans"], score_plan, link, options)
    else:
        prose((answers if options.what == "voices" else outcomes)(path), link, options)
    print(f"  median wait {median(link.times or [0]):.1f} s")


main()
