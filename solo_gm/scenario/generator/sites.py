"""Choosing a country's sites for a plot's routes, and planting clues and a secret in them."""

from collections.abc import Collection, Mapping, Sequence

from solo_gm.core.streams import Stream
from solo_gm.core.text import capital, in_a_sentence
from solo_gm.scenario.generator import layout, revisits, roads
from solo_gm.scenario.generator.brief import Figure, Job, Recall
from solo_gm.scenario.generator.deck import Deck
from solo_gm.scenario.generator.filling import as_list, fill, slots_in, with_prefix
from solo_gm.scenario.generator.pieces import Pieces, Raw


class Sites:
    """The sites of one adventure.

    They are chosen on construction, so that the plot's text can name them. `join` then links them.
    """

    def __init__(self, pieces: Pieces, job: Job, deck: Deck, taken: Collection[str]) -> None:
        self.lore, self.job, self.deck, self.taken = pieces.lore, job, deck, taken
        self.plot, self.country = pieces.plot(job.plot), pieces.country(job.country)
        self.scenes: dict[str, Raw] = {}
        self.people: dict[str, Figure] = {}  # by site
        self._load: dict[str, int] = {}  # how much has been planted in each site
        self._roads = self._lay_roads()
        self.start = "" if self._roads else self._destination()  # of a trip
        self._hosts = self._choose_hosts()

    def slots(self) -> dict[str, str]:
        """The <at:KEY> slots, which name the site of each plant."""
        names = {key: self.scenes[host]["name"] for key, host in self._hosts.items()}
        return {f"at:{key}": in_a_sentence(name) for key, name in names.items()}

    def join(self, key_scenes: dict[str, Raw], slots: Mapping[str, str]) -> dict[str, Raw]:
        """Link the sites with the plot's scenes, plant clues and a secret, and return them all."""
        scenes = key_scenes | self.scenes
        for road in self._roads:
            roads.join(road, scenes)
        for key in (key for key in self.plot.plants if key in self._hosts):
            self._plant(key, self.plot.plants[key], slots)
        longest = max((road.sites for road in self._roads), key=len, default=[])
        if self._roads:
            self._hide_secret(next(e for e in self._roads if e.sites == longest), scenes)
        elif secret := layout.secrets(self.country, self.deck.streams.seed).get(self.start):
            self._link_secret(self._add(secret), self.start, scenes)
        for owner, site in self.scenes.items():
            for number, plant in enumerate(site.pop("elsewhere", [])):
                others = [each for each in longest if each != owner] or [owner]
                self._plant_deed(f"{owner}-elsewhere-{number}", plant, self._least_loaded(others))
        return scenes

    def _lay_roads(self) -> list[roads.Road]:
        routes = self.plot.routes
        told = [plant.get("route", 1) for plant in self.plot.plants.values() if "told" in plant]
        meetings = [told.count(number) for number in range(1, len(routes) + 1)]
        own = self._own_places()
        laid = []
        for route, kinds in zip(routes, roads.kinds_for(routes, meetings), strict=True):
            for _ in own:
                if kinds and kinds[-1] != "meeting":
                    del kinds[-1]  # the player's own place stands in for it
            keys = [*map(self._site, kinds), *map(self._own_site, own)]
            filled = route.model_copy(update=fill(route.model_dump(), self.job.slots()))
            laid.append(roads.lay(filled, keys, self.deck.streams.seed))
            own = []
        return laid

    def _own_places(self) -> list[Recall]:
        return [each for each in self.job.recalls if each.kind in ("own-place", "found-place")]

    def _destination(self) -> str:
        """Add the one site of a trip, if it has one."""
        if self.job.site:
            self.scenes[self._add(self.job.site)].pop("entrance", None)
        return self.job.site or "".join(map(self._own_site, self._own_places()[:1]))

    def _site(self, kind: str) -> str:
        sites = self.country.sites
        free = [key for key in sites if key not in self.scenes and key not in self.plot.scenes]
        fitting = [key for key in free if sites[key]["kind"] == kind]
        return self._add(self.deck.draw(self.job.country, fitting))

    def _add(self, key: str) -> str:
        site, visit = self.country.sites[key], self.job.visits.get(key)
        if any(slot.startswith("person") for slot in slots_in(site)):
            met = visit.person if visit else None
            self.people[key] = met or self.deck.figure(self.lore, self.taken)
        if visit and not visit.lapsed:
            site = revisits.as_left(site, visit)
        elif visit:
            site = {**site, "text": site["again"]}
        slots = {"country": self.country.name, **self._person(key)}
        self.scenes[key] = with_prefix(fill(site, slots), key)
        return key

    def _own_site(self, recall: Recall) -> str:
        found = recall.kind == "found-place"
        sites, slots = self.lore.sites, {"found": recall.who.name} if found else recall.slots()
        suited = [key for key in sites if sites[key].get("role", "") == recall.role]
        fitting = [key for key in suited if slots_in(sites[key]) <= slots.keys()]
        in_their_words = [key for key in fitting if "deed" in slots_in(sites[key])]
        key = self.deck.draw("own", in_their_words or fitting)
        site = self.scenes[key] = with_prefix(fill(sites[key], slots), key)
        site["name"] = capital(site["name"])
        site.pop("role", None)
        if recall.spent:
            site.update(text=site["again"], deeds=[], challenges=[], happenings=[])
        if not found:
            site.setdefault("happenings", []).append({"recalls": recall.who.name})
        elif recall.deed:
            site["details"] = [{"text": f"\n\n{capital(recall.deed)}"}]
        return key

    def _person(self, site: str) -> dict[str, str]:
        return self.people[site].slots("person") if site in self.people else {}

    def _choose_hosts(self) -> dict[str, str]:
        """Choose each plant's site. Those told by a person choose first."""
        if not self._roads:
            return dict.fromkeys(self.plot.plants, self.start) if self.start in self.people else {}
        hosts: dict[str, str] = {}
        for key, plant in sorted(self.plot.plants.items(), key=lambda p: "told" not in p[1]):
            sites = self._roads[plant.get("route", 1) - 1].sites
            if "told" in plant:
                meetings = [site for site in sites if self.scenes[site]["kind"] == "meeting"]
                sites = [site for site in meetings if site not in hosts.values()]
            hosts[key] = self._least_loaded(sites)
        return hosts

    def _least_loaded(self, sites: Sequence[str]) -> str:
        shuffled = self.deck.streams.sample(Stream.ORACLE, sites, len(sites))
        site = min(
            shuffled, key=lambda s: (self._load.get(s, 0), self.scenes[s]["kind"] != "quiet")
        )
        self._load[site] = self._load.get(site, 0) + 1
        return site

    def _plant(self, key: str, plant: Raw, slots: Mapping[str, str]) -> None:
        host = self._hosts[key]
        plant = fill(plant, {**slots, **self._person(host)})
        plant.pop("route", None)
        if "told" in plant:
            when = [f"{host}-talks", *as_list(plant.pop("when", []))]
            told = {"text": plant.pop("told"), "when": when, **plant}
            self.scenes[host].setdefault("happenings", []).append(told)
        else:
            self._plant_deed(f"planted-{key}", plant, host)

    def _plant_deed(self, flag: str, plant: Raw, host: str) -> None:
        """Add a deed to a site, with a detail that shows there until the deed is done."""
        when = [*as_list(plant.get("when")), f"not {flag}"]
        site = self.scenes[host]
        site.setdefault("details", []).append({"when": when, "text": "\n\n" + plant.pop("detail")})
        site.setdefault("deeds", []).append({**plant, "set": [*as_list(plant.get("set")), flag]})

    def _hide_secret(self, road: roads.Road, scenes: dict[str, Raw]) -> None:
        """Add a secret site off one of the road's, with a short cut to a chain's end."""
        key, host = self._site("secret"), self._least_loaded(road.sites)
        self._link_secret(key, host, scenes)
        for onward in [chain[-1] for chain in road.chains if chain[-1] != host][:1]:
            roads.link(scenes, key, onward, sign="a short cut")

    def _link_secret(self, key: str, host: str, scenes: dict[str, Raw]) -> None:
        scenes[key] = self.scenes[key]
        self._plant_deed(f"{key}-sought", scenes[key].pop("entrance"), host)
        roads.link(scenes, host, key, when=f"{key}-found")
        roads.link(scenes, key, host)
