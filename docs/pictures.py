"""Draws the README's picture from a real game, and the manual's diagram from the real machine.

python docs/pictures.py
"""

import io
import re
import tempfile
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI

from solo_gm.campaign.campaign import Campaign
from solo_gm.cli.campaigns import set_up
from solo_gm.commands.replies import answer
from solo_gm.engine.phases import AFOOT, TRANSITIONS
from solo_gm.narration import layout
from solo_gm.narration.lines import Kind
from solo_gm.repl.screen import styled

DOCS = Path(__file__).parent
WIDTH = 80
SEED = 2
UNSEEN = ("accept the job", "take the causeway")
SHOWN = ("I wave the letter and say I am here to audit the tolls", "yes")
# No font is fetched: the picture uses whichever the reader has.
SVG = """<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{
  font: {char_height}px/{line_height}px "DejaVu Sans Mono", Menlo, Consolas, monospace;
}}
.{unique_id}-title {{ font: bold 18px sans-serif; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g></g>
</svg>
"""


def picture() -> str:
    console = Console(record=True, width=WIDTH, file=io.StringIO(), highlight=False)
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign.create(Path(folder, "a.sqlite"), *set_up("fable", seed=SEED, quick=True)) as game,
    ):
        replies = {line: answer(game, line) for line in (*UNSEEN, *SHOWN)}
    for line in SHOWN:
        assert replies[line].ok, line
        lines = [each for each in replies[line].lines if each.kind is not Kind.TIP]
        console.print(styled(layout.echo(line) + lines, WIDTH - 1), end="\n\n")
    return console.export_svg(title="solo-gm", theme=MONOKAI, code_format=SVG, unique_id="play")


def diagram() -> str:
    """Where a trigger works from every phase afoot, one arrow leaves the box round them all."""
    afoot = set(AFOOT)
    rows = ["stateDiagram-v2", "  [*] --> creation", "  state afoot {"]
    rows += [*(f"    {phase}" for phase in sorted(afoot)), "  }"]
    for trigger, sources, to, guard in TRANSITIONS:
        starts = sorted(set(sources) - afoot if afoot <= set(sources) else sources)
        if afoot <= set(sources) and to not in afoot:
            starts = ["afoot", *starts]
        label = f"{trigger} [{guard.__name__}]" if guard else trigger
        rows += [f"  {start} --> {to}: {label}" for start in starts]
    return "\n".join(rows)


def with_diagram(page: str) -> str:
    return re.sub(r"(?s)(?<=```mermaid\n).*?(?=\n```)", diagram(), page)


if __name__ == "__main__":
    (DOCS / "play.svg").write_text(picture(), "utf-8")
    architecture = DOCS / "architecture.md"
    architecture.write_text(with_diagram(architecture.read_text("utf-8")), "utf-8")
