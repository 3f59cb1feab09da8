"""The branch command: listing, naming and switching the lines of play."""

from solo_gm.campaign.campaign import Campaign
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital, counted, slug
from solo_gm.datafiles.messages import say
from solo_gm.journal.branches import StoredBranch
from solo_gm.narration.lines import Kind, Line

LISTED = 10
LONGEST_NAME = 30
NAMING = ("name", "rename")
LISTING = ("", "all", "list")


def rows(campaign: Campaign, most: int | None = None, dated: bool = False) -> list[list[str]]:
    """A table of the branches. Play leaves out the dates, so that its text is always the same."""
    journal, table = campaign.journal, []
    for branch in journal.branches(most):
        head, tip = journal.turn(branch.head_id), journal.turn(branch.tip_id)
        turns = str(head.number)
        if tip.id != head.id:
            turns += " " + say("commands.undone_turns", count=tip.number - head.number)
        date = [f"{tip.played_at.astimezone():%Y-%m-%d}"] if dated else []
        place = capital(campaign.position(head).place)
        table.append([branch.name, turns, *date, _fork(campaign, branch), place])
    return [["Branch", "Turns", *(["Last played"] if dated else []), "Forks", "Place"], *table]


def _fork(campaign: Campaign, branch: StoredBranch) -> str:
    playing = campaign.journal.branch
    if branch.name == playing.name:
        return "(playing)"
    return say(
        "commands.forks_after", turn=campaign.journal.last_shared(branch.tip_id, playing.tip_id)
    )


def listing(campaign: Campaign, everything: bool) -> list[Line]:
    table = rows(campaign, None if everything else LISTED + 1)
    shown = table if everything else table[: LISTED + 1]
    hint = say("commands.how_to_branch") if len(table) == 2 else say("commands.how_to_switch")
    if len(shown) < len(table):
        hint += " " + say("commands.more_branches")
    header, *body = map("\t".join, shown)
    listed = [Line(Kind.COLUMNS, header), *(Line(Kind.ROW, row) for row in body)]
    return [*listed, Line(Kind.NOTICE, hint)]


def rename(campaign: Campaign, words: str) -> list[Line]:
    """Renames a branch. The words are `NEW` for the one being played, or `OLD NEW` for any."""
    first, _, rest = words.partition(" ")
    other = campaign.journal.branch_named(first) if rest else None
    branch, name = (
        other or campaign.journal.branch,
        slug(rest.removeprefix("to ") if other else words),
    )
    if not name or len(name) > LONGEST_NAME or name in LISTING or name.partition("-")[0] in NAMING:
        raise Refusal(
            say("commands.bad_branch_name", letters=counted(LONGEST_NAME, "letter")),
            "branch",
        )
    campaign.journal.rename(branch, name)
    return [Line(Kind.NOTICE, say("commands.branch_renamed", old=branch.name, new=name))]
