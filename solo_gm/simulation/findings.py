"""Puts the results of a playtest into words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import mean, median

from solo_gm.core.text import counted, percent
from solo_gm.narration.layout import columns
from solo_gm.rulebooks.terms import Fate
from solo_gm.simulation.playtest import Playtest, Run

_MOST_NAMED = 12


def in_brief(test: Playtest, width: int | None) -> str:
    """One line of results, and any places where a player was stuck."""
    runs = test.all
    text = (
        f"{len(runs)} plays: about {median(run.turns for run in runs):.0f} turns, success in "
        f"{_share(runs, lambda run: _won(test, run))}, a death in {_share(runs, _fatal)}."
    )
    return columns([[row] for row in (text, *_stuck(runs))], width)


def in_full(test: Playtest, width: int | None) -> str:
    """A table of results by player, and what was never reached."""
    party = counted(test.heroes, "new hero")
    table = [["Player", "Turns", "Fights", "Success", "Out of time", "Beaten", "A death"]]
    table += [[name, *_figures(test, runs)] for name, runs in test.runs.items()]
    blocks = (columns(each, width) for each in (table, [[row] for row in _remarks(test)]))
    return "\n\n".join([f"Played {len(test.all)} times, with {party}:", *blocks])


def _figures(test: Playtest, runs: Sequence[Run]) -> list[str]:
    turns = [run.turns for run in runs]
    return [
        f"{median(turns):.0f} ({min(turns)}-{max(turns)})",
        f"{mean(len(run.fights) for run in runs):.1f}",
        _share(runs, lambda run: _won(test, run)),
        _share(runs, lambda run: run.out_of_time),
        _share(runs, lambda run: any(fate == Fate.LOST for _, fate in run.fights)),
        _share(runs, _fatal),
    ]


def _remarks(test: Playtest) -> Iterator[str]:
    runs, scenario = test.all, test.scenario
    endings = Counter(run.ending for run in runs if run.ending)
    if endings:
        shares = [f"{key} {percent(times / len(runs))}" for key, times in endings.most_common()]
        yield f"Endings: {_short_list(shares)}."
    fought = Counter(key for run in runs for key, _ in run.fights if key)
    lost = Counter(key for run in runs for key, fate in run.fights if key and fate == Fate.LOST)
    if lost:
        losses = [f"{key} {times} of {fought[key]}" for key, times in lost.most_common()]
        yield f"Fights lost: {_short_list(losses)}."
    for title, keys, met in (
        ("Scenes never reached", scenario.scenes, {key for run in runs for key in run.seen}),
        ("Fights never fought", scenario.fights, fought),
        ("Items never carried", scenario.items, {key for run in runs for key in run.carried}),
        ("Endings never reached", scenario.endings, endings),
    ):
        if missed := [key for key in keys if key not in met]:
            yield f"{title}: {_short_list(missed)}."
    yield from _stuck(runs)


def _stuck(runs: Sequence[Run]) -> Iterator[str]:
    places = Counter(each for run in runs for each in run.stuck.items())
    for (scene, how), times in places.most_common(_MOST_NAMED):
        yield f"Stuck at scenes.{scene} in {counted(times, 'play')}: {how}."


def _won(test: Playtest, run: Run) -> bool:
    return bool(run.ending) and test.scenario.endings[run.ending].success


def _fatal(run: Run) -> bool:
    return run.deaths > 0


def _share(runs: Sequence[Run], holds: Callable[[Run], bool]) -> str:
    return percent(sum(map(holds, runs)) / len(runs))


def _short_list(names: list[str]) -> str:
    first, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    return f"{first} and {more:,} more" if more > 0 else first
