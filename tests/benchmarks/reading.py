"""How well plain words are read: python tests/benchmarks/reading.py [--misses] [FILE...]"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.lines import FOLDER, score

files = [Path(each) for each in sys.argv[1:] if each != "--misses"]
for path in files or sorted(FOLDER.glob("*.toml")):
    results = score(path)
    misses = [each for each in results if not each.right]
    shares = {
        "right with no question": [each.right for each in results],
        "after a yes": [each.after_a_yes for each in results],
        "among the readings": [each.among for each in results],
        "played wrongly": [each.acted and not each.right for each in results],
        "wrongly at a cost": [each.costly and not each.right for each in results],
    }
    figures = ", ".join(f"{sum(of) / len(of):.1%} {name}" for name, of in shares.items())
    print(f"{path.name}: {len(results)} lines, {figures}")
    for each in misses if "--misses" in sys.argv else ():
        mark = (
            "$"
            if each.costly
            else "!"
            if each.acted
            else "y"
            if each.after_a_yes
            else "r"
            if each.among
            else " "
        )
        print(f"{mark} {each.says}  {each.means} got {each.got}")
