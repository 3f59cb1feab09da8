"""Finding the known name that a misspelt one is nearest to."""

from collections.abc import Iterable

_LONGEST_NAME = 100
_MOST_LISTED = 40


def similar_names(
    name: str, known: Iterable[str], likeness: int = 60, limit: int = 1, partial: bool = False
) -> list[str]:
    """The known names that are at least `likeness` per cent like this one, the nearest first.

    Case is ignored. With `partial`, it is enough to be like a part of a known name.
    """
    from rapidfuzz import fuzz, process  # only a mistake pays for the import

    found = process.extract(
        name[:_LONGEST_NAME],
        sorted(known),
        scorer=fuzz.WRatio if partial else fuzz.ratio,
        processor=str.lower,
        score_cutoff=likeness,
        limit=limit,
    )
    return [each for each, _, _ in found]


def nearest_name(name: str, known: Iterable[str], likeness: int = 60) -> str | None:
    return next(iter(similar_names(name, known, likeness)), None)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that suggests the nearest known name, or else lists them."""
    names = sorted(known)
    if meant := nearest_name(name, names):
        return f'Did you mean "{meant}"?'
    if not names:
        return "There are none."
    more = " and so on" if len(names) > _MOST_LISTED else ""
    return f"Use one of: {', '.join(names[:_MOST_LISTED])}{more}."
