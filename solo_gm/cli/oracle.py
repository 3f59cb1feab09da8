"""The oracle and its tables, from the shell."""

import json
import sys
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from solo_gm.cli.options import Seed, streams_for
from solo_gm.core.errors import Refusal, SoloGmError
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.text import counted, excerpt, one_line

if TYPE_CHECKING:
    from solo_gm.tables.library import Library, TableListing

oracle = typer.Typer(help="Ask the oracle; import tables and roll on them.", rich_markup_mode=None)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
TableName = Annotated[list[str], typer.Argument(metavar="ID", help="An id, a name or words of it.")]

MANY = 100  # more tables than this are summed up by source


def _library() -> "Library":
    from solo_gm.campaign import home

    return home.library()


def _say(*paragraphs: str) -> None:
    from solo_gm.cli.output import print_lines
    from solo_gm.narration.lines import Kind, Line

    for paragraph in paragraphs:
        print_lines([Line(Kind.STORY, paragraph)])


def _rolls(times: int | str) -> str:
    return "1 roll" if times == 1 else f"{times} rolls"


def _warn(lines: list[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def _print_tables(tables: "list[TableListing]", summed: bool) -> None:
    from solo_gm.cli.output import print_table

    if summed and len(tables) > MANY:
        sources = Counter(each.collection for each in tables)
        rows = [[counted(count, "table"), source] for source, count in sources.most_common(MANY)]
        more = [["", f"and {len(sources) - MANY} more sources"]] if len(sources) > MANY else []
        print_table(rows + more)
        _say("To see their ids: solo-gm oracle list WORDS, or solo-gm oracle list --all")
    elif tables:
        print_table([[each.id, each.dice, each.name] for each in tables])


@oracle.command("list")
def list_tables(
    words: Annotated[list[str] | None, typer.Argument(help="In an id, name or source.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="However many there are.")] = False,
) -> None:
    """List the tables, or search them."""
    library, wanted = _library(), " ".join(words or [])
    if not (tables := library.search(wanted)):
        raise library.missing(wanted)
    _print_tables(tables, summed=not (words or everything))
    _warn(library.problems())


@oracle.command()
def ask(
    question: list[str],
    odds: Annotated[str | None, typer.Option(help="Of a yes: likely, 75%, 1 in 6.")] = None,
    seed: Seed = None,
) -> None:
    """Ask for a yes or a no, for one of several things, or an open question."""
    from solo_gm.cli.output import print_lines
    from solo_gm.narration.lines import Kind
    from solo_gm.narration.narrator import Narrator
    from solo_gm.narration.wording import built_in_wording
    from solo_gm.parser.oracle import questions
    from solo_gm.tables import yes_no
    from solo_gm.tables.table import built_in_rows

    streams, asked = streams_for(seed), questions.read(one_line(" ".join(question)))
    if odds is not None:
        try:
            asked = replace(asked, chance=questions.chance_of(odds))
        except Refusal as refusal:
            raise typer.BadParameter(str(refusal), param_hint="--odds") from None
    _, answer = yes_no.ask(asked.text, asked.query, streams, built_in_rows())
    lines = Narrator(built_in_wording(), streams.seed, {}, "").narrate([answer.facts()])
    print_lines([line for line in lines if line.kind in (Kind.SUMS, Kind.STORY)])


@oracle.command("roll")
def roll_table(
    name: TableName,
    value: Annotated[int | None, typer.Option(help="Read the row for this roll.")] = None,
    as_json: AsJson = False,
    seed: Seed = None,
) -> None:
    """Roll on a table."""
    from solo_gm.tables.rolling import roll

    library = _library()
    key = library.find(" ".join(name))
    result = roll(key, library.closure(key), streams_for(seed).die, value)
    if as_json:
        cells = {"cells": result.cells} if result.cells[1:] else {}
        nested = {"nested": list(map(asdict, result.nested))} if result.nested else {}
        print(json.dumps({"roll": result.roll, "text": result.text, **cells, **nested}))
    else:
        which = "" if [key] == name else f"{key} "  # it was found by its words
        _say(f"{which}{result.roll}: {result.text}")


@oracle.command()
def show(name: TableName) -> None:
    """Show a table's rows, and where it came from."""
    from solo_gm.cli.output import print_table
    from solo_gm.tables.ranges import format_spans

    library = _library()
    key = library.find(" ".join(name))
    table, file = library.closure(key)[key], library.listed()[key].file
    _say(f"{table.name} ({key}, {table.dice})")
    if not table.replacement:
        _say("In play, its rows are drawn and not put back.")
    rows = [["", " | ".join(table.columns)]] if table.columns else []
    for row, spans in zip(table.rows, table.spans, strict=True):
        then = (f" → {_rolls(e.times)} on {e.table or 'this table'}" for e in row.then)
        rows.append([format_spans(spans), " | ".join([row.text, *row.more]) + "".join(then)])
    print_table(rows)
    about = {"Source": table.source, "Credit": table.credit, "Licence": table.licence}
    _say(*(f"{label}: {text}" for label, text in about.items() if text))
    if file:
        print(one_line(f"File: {library.folder / file}"))


@oracle.command("import")
def import_tables(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE_OR_FOLDER...", readable=False)],
    as_json: AsJson = False,
    force: Annotated[bool, typer.Option("--force", help="Replace tables you have edited.")] = False,
) -> None:
    """Import tables: Markdown, lists, spreadsheets, JSON or YAML."""
    from solo_gm.tables.importers.importer import import_paths

    report = import_paths(paths, _library(), force)
    if as_json:
        tables = [
            {"id": t.id, "name": t.name, "dice": t.dice, "rows": t.rows} for t in report.tables
        ]
        print(json.dumps({"tables": tables, "problems": report.problems + report.failures}))
        _warn(report.notes)
    elif report.tables:
        _print_tables(report.tables, summed=True)
        _say(*(f"Note: {note}" for note in report.notes), *report.problems, report.summary())
        _say(f"To roll: solo-gm oracle roll {report.tables[0].id}")
    else:
        _warn(report.problems)
    if report.failures or not report.tables:
        raise SoloGmError("\n".join(report.failures) or "Nothing was imported.")


@oracle.command()
def remove(
    ids: Annotated[list[str] | None, typer.Argument(metavar="ID")] = None,
    source: Annotated[str | None, typer.Option(help="Every table from this source.")] = None,
) -> None:
    """Remove tables from your library. Campaigns keep their own copies."""
    from solo_gm.tables.importers import ledger
    from solo_gm.tables.table import table_id

    if not ids and not source:
        raise typer.BadParameter("Name a table's id, or give --source.")
    library, keys = _library(), [table_id(each) for each in ids or []]
    if source:
        own = [each for each in library.listed().values() if each.file]
        named = [e.id for e in own if source.lower() in (e.source.lower(), e.collection.lower())]
        if not named:
            mend = did_you_mean(source, {each.collection for each in own})
            raise SoloGmError(f"No table has the source {excerpt(source)}. {mend}")
        keys += named
    kept = ledger.remove(library, keys)
    _say(f"Removed {counted(len(set(keys)), 'table')}.")
    for path in kept:
        print(one_line(f"Your own work is set aside in {path}"))
