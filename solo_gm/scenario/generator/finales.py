"""Making a plot's last challenge allow Advantage only to heroes who come prepared, and in time."""

from collections.abc import Iterator

from solo_gm.datafiles.messages import say
from solo_gm.scenario.generator.deck import Deck
from solo_gm.scenario.generator.difficulty_files import FinaleWords, Level
from solo_gm.scenario.generator.filling import as_list, fill
from solo_gm.scenario.generator.pieces import Raw
from solo_gm.scenario.generator.snags import failures_of, set_flag
from solo_gm.scenario.model import RUMOUR

FACED = "finale-faced"  # a flag, after which being late no longer matters
_LATENESS = "lateness"  # the kind of pick that each such job makes


def harden(raw: Raw, finale: list[Raw], level: Level, words: FinaleWords, deck: Deck) -> None:
    late = max(2, raw["clock"]["size"] - level.late)
    for challenge in finale:
        lateness = {"name": words.late, "when": f"clock >= {late}"}
        challenge["handicaps"] = [*challenge.get("handicaps", []), lateness]
        challenge["handicaps"] += _unprepared_handicaps(challenge, words)
        for result in _endings_of(challenge):
            set_flag(result, FACED)
    _give_notice(raw, late, words, deck)


def fights_of(finale: list[Raw]) -> set[str]:
    parts = [part for each in finale for part in (*each["approaches"], *failures_of(each))]
    return {part["fight"] for part in parts if "fight" in part}


def _clues(deed: Raw) -> dict[str, str]:
    """What gives a deed Advantage, and the condition of each. A rumour alone is not enough."""
    found = {
        k: [c for c in as_list(v) if c != RUMOUR] for k, v in deed.get("advantage", {}).items()
    }
    return {name: conditions[-1] for name, conditions in found.items() if conditions}


def _unprepared_handicaps(challenge: Raw, words: FinaleWords) -> Iterator[Raw]:
    """A handicap on each test until a clue to it is found. With none written, any will do."""
    tests = [deed for deed in challenge["approaches"] if "test" in deed]
    for test in dict.fromkeys(deed["test"] for deed in tests):
        own = {k: v for deed in tests if deed["test"] == test for k, v in _clues(deed).items()}
        if clues := own or {k: v for deed in tests for k, v in _clues(deed).items()}:
            clue, flag = next(iter(clues.items()))
            name = fill(words.unprepared, {"clue": clue})
            for deed in challenge.get("preparations", []):
                if flag in as_list(deed.get("success", deed).get("set")):
                    name = say("engine.yet_to", deed=deed["do"])
            yield {"name": name[:80], "tests": test, "when": list(map(_negated, clues.values()))}


def _negated(condition: str) -> str:
    return condition.removeprefix("not ") if condition.startswith("not ") else f"not {condition}"


def _endings_of(challenge: Raw) -> Iterator[Raw]:
    """The results that end the challenge."""
    results = [challenge[key] for key in ("passed", "failed") if key in challenge]
    for deed in (each for each in challenge["approaches"] if not each.get("stay")):
        results += [deed["success"], deed["failure"]] if "test" in deed else [deed]
    return (each for each in results if not each.get("stay"))


def _give_notice(raw: Raw, late: int, words: FinaleWords, deck: Deck) -> None:
    """Gives the terms as a goal, and once in a campaign as a tip. Warns of being late."""
    clock, pending = raw["clock"], f"not {FACED}"
    in_time = [pending, f"clock < {late}"]
    terms = fill(words.terms, {"late": f"{clock['name']} {late}"})
    is_first = not any(pick.startswith(f"{_LATENESS}/") for pick in deck.used)
    text = words.texts[deck.place(_LATENESS, len(words.texts))]
    raw["goals"].append({"when": in_time, "text": terms})
    clock["marks"] += [{"at": 1, "when": in_time, "tip": terms}] if is_first else []
    clock["marks"] += [
        {"at": late - 1, "when": in_time, "tip": words.warning},
        {"at": late, "when": pending, "text": text, "tip": words.too_late},
    ]
