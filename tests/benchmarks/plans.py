"""How sensibly plans are ruled on: python tests/benchmarks/plans.py [--misses] FILE..."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.plans import score

for path in [Path(each) for each in sys.argv[1:] if each != "--misses"]:
    results = score(path)
    print(
        f"{path.name}: {len(results)} plans, {sum(each.at_once for each in results)} sensible at "
        f"once, {sum(each.after_a_question for each in results)} after at most one question"
    )
    for each in (each for each in results if not each.at_once and "--misses" in sys.argv):
        wanted = "a refusal" if each.plan["bad"] else each.plan["approaches"]
        mark = " " if each.after_a_question else "!"
        print(f"{mark} {each.plan['at']}: {each.plan['says']}\n      {wanted} got {each.got}")
