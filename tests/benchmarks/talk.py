"""Whether people answer what was said: python tests/benchmarks/talk.py [--misses] FILE..."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from solo_gm.commands.replies import reading_of
from solo_gm.core.errors import Refusal
from solo_gm.parser.readings import AskBack
from support.lines import labelled
from support.talk import answers, is_right

for path in [Path(each) for each in sys.argv[1:] if each != "--misses"]:
    lines = list(labelled(path))
    at_once = after_a_question = 0
    for line, (_, now, situation, says, _) in lines:
        try:
            reading = reading_of(says, situation)
            got, right, offered = reading.command, answers(reading, now, line), False
        except AskBack as asked:
            got, right = f"({asked})", False
            offered = any(answers(each, now, line) for each in asked.readings)
        except Refusal as refusal:
            got, offered = f"{refusal.understood} ({refusal})", False
            right = is_right(refusal, now, line)
        at_once, after_a_question = at_once + right, after_a_question + (right or offered)
        if "--misses" in sys.argv and not (right or offered):
            print(f"  {says}  {line['to']} {line['means']} {line.get('about', '')} got {got}")
    print(
        f"{path.name}: {len(lines)} lines, {at_once} answered at once, "
        f"{after_a_question} after one question"
    )
