"""Upgrading a format 1 world, which copied each person wherever they came up, to records."""

import re
from itertools import count

from solo_gm.campaign.migrations.migration import Json

_ATTITUDES = {"friend": 1, "grudge": -1, "foe": -2, "own-person": 0}


def upgrade(world: Json) -> None:
    """Format 1 knew people by name alone, so all who bear one name become one person."""
    people = _People()
    for name in world.pop("gone"):
        people.record({"name": name})["gone"] = True
    threads = enumerate(world.pop("threads"), 1)
    world["memories"] = [_memory(number, thread, people) for number, thread in threads]
    world["memories_made"] = len(world["memories"])
    world["nemesis"] = people.id_of(world["nemesis"])
    for job in world["jobs"]:
        job["cast"] = {role: people.id_of(figure) for role, figure in job["cast"].items()}
        # A job on the board recalled its villain at most, and was given no visits until taken.
        del job["visits"]
        job["enemy"] = None
        for recall in job.pop("recalls"):
            job["enemy"] = {key: recall[key] for key in ("kind", "deed", "scar", "finery")}
    for sites in world["visits"].values():
        sites.update({key: _site(packed, people) for key, packed in sites.items()})
    world["people"] = people.by_id


class _People:
    def __init__(self) -> None:
        self.by_id: dict[str, Json] = {}
        self._by_name: dict[str, Json] = {}

    def record(self, figure: Json) -> Json:
        """The record for a figure, filled in with whatever this copy adds."""
        name = figure["name"]
        if name.casefold() not in self._by_name:
            words = re.findall(r"[^\W_]+", name.lower())
            keys = ("-".join([*words, str(n)] if n > 1 else words) for n in count(1))
            who = next(f"person:{key}" for key in keys if key and f"person:{key}" not in self.by_id)
            new = {"id": who, "name": name, "attitude": 0, "gone": False}
            self.by_id[who] = self._by_name[name.casefold()] = new
        record = self._by_name[name.casefold()]
        for key in ("short", "pronoun", "faction"):
            record[key] = record.get(key) or figure.get(key, "")
        return record

    def id_of(self, figure: Json) -> str:
        return str(self.record(figure)["id"]) if figure else ""


def _memory(number: int, thread: Json, people: _People) -> Json:
    who, culprit = thread.pop("who"), people.id_of(thread["culprit"])
    memory = {**thread, "id": f"memory:{number}", "culprit": culprit}
    if thread["kind"] not in _ATTITUDES:
        return {**memory, "person": "", "name": who["name"]}
    record = people.record(who)
    record["attitude"] = _ATTITUDES[thread["kind"]]
    return {**memory, "person": record["id"], "name": ""}


def _site(packed: str, people: _People) -> Json:
    """It was "FLAGS|DEEDS|PRONOUN NAME", or empty for a site that had recovered."""
    flags, deeds, person = (packed or "||").split("|", 2)
    pronoun, _, name = person.partition(" ")
    return {
        "flags": flags.split(),
        "deeds": [int(each) for each in deeds.split()],
        "person": people.id_of(name and {"name": name, "pronoun": pronoun}),
        "lapsed": not packed,
    }
