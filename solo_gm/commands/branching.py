"""The branch command: listing, naming and switching the lines of play."""

from solo_gm.campaign.campaign import Campaign
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital, counted, slug
from solo_gm.journal.branches import Named
from solo_gm.narration.lines import Kind, Line

LISTED = 10
LONGEST_NAME = 30
NAMING = ("name", "rename")
LISTING = ("", "all", "list")


def rows(campaign: Campaign, most: int | None = None, dated: bool = False) -> list[list[str]]:
    """Play shows no dates, so that the same lines always give the same text."""
    journal, table = campaign.journal, []
    for branch in journal.branches(most):
        head, tip = journal.turn(branch.head_id), journal.turn(branch.tip_id)
        undone = f" (+{tip.number - head.number} undone)" * (tip.id != head.id)
        date = [f"{tip.played_at.astimezone():%Y-%m-%d}"] * dated
        place = capital(campaign.position(head).place)
        table.append([branch.name, f"{head.number}{undone}", *date, _fork(campaign, branch), place])
    return [["Branch", "Turns", *["Last played"] * dated, "Forks", "Place"], *table]


def _fork(campaign: Campaign, branch: Named) -> str:
    playing = campaign.journal.branch
    if branch.name == playing.name:
        return "(playing)"
    return f"after turn {campaign.journal.last_shared(branch.tip_id, playing.tip_id)}"


def listing(campaign: Campaign, everything: bool) -> list[Line]:
    table = rows(campaign, None if everything else LISTED + 1)
    shown = table if everything else table[: LISTED + 1]
    if len(table) == 2:
        hint = "Play on after an undo, and what you undid is kept as another branch."
    else:
        hint = "branch NAME switches to one; branch name NEW names this one."
    hint += " branch all lists the rest." * (len(shown) < len(table))
    header, *body = map("\t".join, shown)
    listed = [Line(Kind.COLUMNS, header), *(Line(Kind.ROW, row) for row in body)]
    return [*listed, Line(Kind.NOTICE, hint)]


def rename(campaign: Campaign, words: str) -> list[Line]:
    """`NEW` for the branch being played, or `OLD NEW` for any."""
    first, _, rest = words.partition(" ")
    other = campaign.journal.branch_named(first) if rest else None
    branch, name = (
        other or campaign.journal.branch,
        slug(rest.removeprefix("to ") if other else words),
    )
    if not name or len(name) > LONGEST_NAME or name in LISTING or name.partition("-")[0] in NAMING:
        raise Refusal(
            f"Give it a name of up to {counted(LONGEST_NAME, 'letter')}, other than all, list, "
            "name or rename. For example: branch name spared-the-gnoll",
            "branch",
        )
    campaign.journal.rename(branch, name)
    return [Line(Kind.NOTICE, f"The branch {branch.name} is now called {name}.")]
