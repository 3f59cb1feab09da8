"""Making a job to offer: its people, its words and its title."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache

from solo_gm.core.text import capital, one_line
from solo_gm.scenario.generator.brief import Figure, Job
from solo_gm.scenario.generator.deck import Deck
from solo_gm.scenario.generator.filling import fill, slots_in
from solo_gm.scenario.generator.pieces import Pieces, Word

ROLES = ("patron", "villain", "first", "second", "third")


@lru_cache(maxsize=64)
def _slots_of(pieces: Pieces, plot: str) -> set[str]:
    return slots_in(pieces.plot(plot).model_dump())


def make_job(
    pieces: Pieces,
    key: str,
    country: str,
    deck: Deck,
    taken: Collection[str],
    cast: Mapping[str, Figure] | None = None,
    words: Mapping[str, str] | None = None,
) -> Job:
    """Make a job from a plot and a country, and any people and words that are settled already.

    No new person gets a name in `taken`.
    """
    plot, known = pieces.plot(key), {"country": pieces.country(country).name, **(words or {})}
    job = Job(key, country, "", "", "", dict(cast or {}), known, deck.picks)
    fill_in(pieces, job, deck, taken)
    title = plot.titles[deck.place(f"{key}/title", len(plot.titles))]
    told = fill({"name": title, "blurb": plot.blurb, "rumour": plot.rumour}, job.slots())
    job.title, job.blurb, job.rumour = (capital(one_line(text)) for text in told.values())
    return job


def fill_in(pieces: Pieces, job: Job, deck: Deck, taken: Collection[str]) -> None:
    """Draws whichever of its plot's people and words the job lacks."""
    lore, slots = pieces.lore, _slots_of(pieces, job.plot)
    wanted = {slot.partition(":")[0] for slot in slots}
    factions = {"patron": lore.patron_factions, "villain": lore.villain_factions}
    for role in [role for role in ROLES if role in wanted and role not in job.cast]:
        patron = job.cast.get("patron") if role in pieces.plot(job.plot).kin else None
        family = patron.name.split()[1:][-1:] if patron else []
        job.cast[role] = deck.figure(lore, taken, factions.get(role, ()), family="".join(family))
    if "villain:faction" in slots and not job.cast["villain"].faction:  # an authored foe
        job.cast["villain"] = replace(job.cast["villain"], faction=lore.villain_factions[0])
    for name, words in pieces.plot(job.plot).words.items():
        choices = [_slots(name, word) for word in words]
        if not any(choice.keys() <= job.words.keys() for choice in choices):
            # A word that has gained a form stays the word that the board showed.
            same = [each for each in choices if name in each and each[name] == job.words.get(name)]
            job.words |= same[0] if same else choices[deck.place(f"{job.plot}/{name}", len(words))]


def _slots(name: str, word: Word) -> dict[str, str]:
    forms = word if isinstance(word, dict) else {"name": word}
    return {name if form == "name" else f"{name}:{form}": text for form, text in forms.items()}
