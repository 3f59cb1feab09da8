"""Putting a job's pieces together into a Scenario."""

from collections.abc import Collection, Mapping, Sequence
from zlib import crc32

from solo_gm.core.streams import Stream
from solo_gm.core.text import capital, in_a_sentence
from solo_gm.oracle.documents import Faulty, validate
from solo_gm.scenario.generator import roads
from solo_gm.scenario.generator.brief import Job, Recall
from solo_gm.scenario.generator.deck import Deck
from solo_gm.scenario.generator.filling import Unfilled, fill, kept_apart, listed, slots_in
from solo_gm.scenario.generator.pieces import Pieces, Raw
from solo_gm.scenario.model import Mood, Scenario

# Memories that are told at the start, where the rest are met on the way.
_AT_THE_START = ("creditor",)
_ABOUT_THE_VILLAIN = ("foe", "nemesis-1", "nemesis-2", "nemesis-3")


def generate(
    pieces: Pieces, job: Job, deck: Deck, taken: Collection[str], places: Mapping[str, Recall]
) -> Scenario:
    """`places` has what is remembered of sites, by name."""
    source = f"{job.plot} in {job.country}"
    try:
        raw = _Assembly(pieces, job, deck, taken, places).build()
    except Unfilled as fault:
        raise Faulty(source, [str(fault)]) from None
    scenario = validate(Scenario, {**raw, "id": "job"}, source)
    # The id stands for the text, so that two lines of play never share one.
    digest = crc32(scenario.model_dump_json().encode())
    return scenario.model_copy(update={"id": f"{job.plot}-{digest:08x}"})


class _Assembly:
    def __init__(
        self,
        pieces: Pieces,
        job: Job,
        deck: Deck,
        taken: Collection[str],
        places: Mapping[str, Recall],
    ) -> None:
        self.pieces, self.job, self.deck, self.places = pieces, job, deck, places
        self.plot, self.country = pieces.plot(job.plot), pieces.country(job.country)
        self.taken = [*taken, *(figure.name for figure in job.cast.values())]
        self.cast = list(job.cast.values())
        self.slots = job.slots()
        self.sites: dict[str, Raw] = {}
        self.people: dict[str, dict[str, str]] = {}  # the slots of each site's person
        self.hosts: dict[str, str] = {}  # the site of each plant
        self.load: dict[str, int] = {}  # how much has been planted in each site
        self.raw: Raw = {}

    def build(self) -> Raw:
        laid = self._choose_sites()
        self._choose_hosts(laid)
        self.raw.update(
            fill({**(self.plot.model_extra or {}), "scenes": self.plot.scenes}, self.slots)
        )
        scenes = self.raw["scenes"] = self.raw["scenes"] | self.sites
        for road in laid:
            roads.join(road, scenes)
        for key, plant in self.plot.plants.items():
            self._plant(key, plant, self.hosts[key])
        self._hide_secret(max(laid, key=lambda road: len(road.sites)))
        for key, site in self.sites.items():
            self._settle(key, site)
        self._add_weather()
        self._add_memories()
        self._add_beats()
        self._finish()
        return self.raw

    def _choose_sites(self) -> list[roads.Road]:
        routes = self.plot.routes
        told = [plant.get("route", 1) for plant in self.plot.plants.values() if "told" in plant]
        meetings = [told.count(number) for number in range(1, len(routes) + 1)]
        own = [recall for recall in self.job.recalls if recall.kind == "own-place"]
        laid = []
        for route, kinds in zip(routes, roads.kinds_for(routes, meetings), strict=True):
            sites = [
                self._site(kind)
                for kind in kinds[: len(kinds) - bool(own and kinds[-1] != "meeting")]
            ]
            sites += [self._own_site(own.pop())] if own else []
            filled = route.model_copy(update=fill(route.model_dump(), self.slots))
            laid.append(roads.lay(filled, sites, self.deck.streams))
        return laid

    def _site(self, kind: str) -> str:
        sites = self.country.sites
        free = [key for key in sites if key not in {*self.sites, *self.plot.scenes}]
        spare = [key for key in free if sites[key]["kind"] in ("obstacle", "quiet", "lair")]
        key = self.deck.draw(
            self.job.country, [k for k in free if sites[k]["kind"] == kind] or spare
        )
        self.people[key] = {}
        if any(slot.startswith("person") for slot in slots_in(sites[key])):
            self.cast.append(self.deck.figure(self.pieces.lore, self.taken))
            self.people[key] = self.cast[-1].slots("person")
        slots = {"country": self.country.name, **self.people[key]}
        self.sites[key] = kept_apart(fill(sites[key], slots), key)
        return key

    def _own_site(self, recall: Recall) -> str:
        sites, slots = self.pieces.lore.sites, recall.slots()
        key = self.deck.draw("own", [k for k in sites if slots_in(sites[k]) <= slots.keys()])
        site = self.sites[key] = kept_apart(fill(sites[key], slots), key)
        site["name"] = capital(site["name"])
        site.setdefault("happenings", []).append({"recalls": recall.who.name})
        return key

    def _choose_hosts(self, laid: Sequence[roads.Road]) -> None:
        for key, plant in self.plot.plants.items():
            sites = laid[plant.get("route", 1) - 1].sites
            if "told" in plant:
                meetings = [site for site in sites if self.sites[site]["kind"] == "meeting"]
                sites = [site for site in meetings if site not in self.hosts.values()]
                self.hosts[key] = self._least_loaded(sites)
        for key, plant in self.plot.plants.items():
            if key not in self.hosts:
                self.hosts[key] = self._least_loaded(laid[plant.get("route", 1) - 1].sites)
            self.slots[f"at:{key}"] = in_a_sentence(self.sites[self.hosts[key]]["name"])

    def _least_loaded(self, sites: Sequence[str]) -> str:
        shuffled = self.deck.streams.sample(Stream.ORACLE, sites, len(sites))
        site = min(shuffled, key=lambda s: (self.load.get(s, 0), self.sites[s]["kind"] != "quiet"))
        self.load[site] = self.load.get(site, 0) + 1
        return site

    def _plant(self, key: str, plant: Raw, host: str) -> None:
        plant = fill(plant, self.slots | self.people.get(host, {}))
        plant.pop("route", None)
        if "told" in plant:
            when = [f"{host}-talks", *listed(plant.pop("when", []))]
            told = {"text": plant.pop("told"), "when": when, **plant}
            self.sites[host].setdefault("happenings", []).append(told)
        else:
            self._plant_deed(f"planted-{key}", plant, host)

    def _plant_deed(self, flag: str, plant: Raw, host: str) -> None:
        """Its detail shows in the host's description until the deed is done."""
        when = [*listed(plant.get("when")), f"not {flag}"]
        site = self.sites[host]
        site.setdefault("details", []).append({"when": when, "text": "\n\n" + plant.pop("detail")})
        site.setdefault("deeds", []).append({**plant, "set": [*listed(plant.get("set")), flag]})

    def _hide_secret(self, road: roads.Road) -> None:
        """It opens off one site, and has a way on to the last of a chain."""
        open_sites = list(self.sites)
        key, host = self._site("secret"), self._least_loaded(road.sites)
        scenes = self.raw["scenes"]
        scenes[key] = self.sites[key]
        self._plant_deed(f"{key}-sought", scenes[key].pop("entrance"), host)
        roads.link(scenes, host, key, when=f"{key}-found")
        roads.link(scenes, key, host)
        for onward in [chain[-1] for chain in road.chains if chain[-1] != host][:1]:
            roads.link(scenes, key, onward, sign="a short cut")
        for owner in open_sites:
            for number, plant in enumerate(self.sites[owner].pop("elsewhere", [])):
                others = [site for site in road.sites if site != owner] or [owner]
                self._plant_deed(f"{owner}-elsewhere-{number}", plant, self._least_loaded(others))

    def _settle(self, key: str, site: Raw) -> None:
        del site["kind"]
        site["wayside"] = True
        site.setdefault("setting", "travel")
        self._hoist(site)
        for name, parts in fill(self.plot.everywhere, self.slots).items():
            site[name] = site.get(name, []) + parts
        if recall := self.places.get(in_a_sentence(site["name"])):
            site["happenings"] = [self._told(recall), *site.get("happenings", [])]

    def _hoist(self, piece: Raw) -> Raw:
        """Move what a piece declares up to where a Scenario keeps it."""
        for name in ("fights", "items", "foes"):
            self.raw.setdefault(name, {}).update(piece.pop(name, {}))
        for report in piece.pop("reports", []):
            for ending in self.raw["endings"].values():
                ending.setdefault("details", []).append(report)
        return piece

    def _told(self, recall: Recall, kind: str = "") -> Raw:
        returns, slots = self.pieces.lore.returns, recall.slots()
        fitting = [
            key
            for key, each in returns.items()
            if each["kind"] == (kind or recall.kind) and slots_in(each) <= slots.keys()
        ]
        key = self.deck.draw("return", fitting)
        piece = self._hoist(kept_apart(fill(returns[key], slots), key))
        del piece["kind"]
        self.cast.append(recall.who)
        return (
            piece if kind or recall.kind in _AT_THE_START else {**piece, "recalls": recall.who.name}
        )

    def _add_weather(self) -> None:
        weather = self.country.weather
        chosen = weather[self.deck.place(f"{self.job.country}/weather", len(weather))]
        self.raw |= {"weather": chosen.kind, "country": self.job.country, "sky": chosen.text}

    def _add_memories(self) -> None:
        raw, on_the_way = self.raw, []
        for recall in sorted(
            self.job.recalls, key=lambda each: each.kind not in _ABOUT_THE_VILLAIN
        ):
            if recall.kind in _AT_THE_START:
                opening = raw["scenes"][raw["start"]]
                opening["happenings"] = [self._told(recall), *opening.get("happenings", [])]
            elif recall.kind != "own-place":
                on_the_way.append(self._told(recall))
            if recall.kind.startswith("nemesis"):
                self._let_escape(recall)
        raw["meanwhile"] = on_the_way[:1] + raw.get("meanwhile", []) + on_the_way[1:]

    def _let_escape(self, recall: Recall) -> None:
        """Nothing but the finale finishes a nemesis, who remembers what the patron does."""
        escape, name = self._told(recall, "escape"), recall.who.name
        for ending in self.raw["endings"].values():
            memories = ending.get("remember", [])
            for memory in [m for m in memories if (m["kind"], m.get("who")) == ("gone", name)]:
                deeds = [each["text"] for each in memories if each.get("who") and "text" in each]
                memory |= {"kind": "foe", "text": memory.get("text") or deeds[0]}
                ending.setdefault("details", []).append({"text": "\n\n" + escape["text"]})

    def _add_beats(self) -> None:
        beats = self.pieces.lore.beats
        self.raw["beats"] = []
        for mood in Mood:
            key = self.deck.draw("beat", [key for key in beats if beats[key]["mood"] == mood])
            beat = fill(beats[key], {"country": self.country.name})
            self.raw["beats"].append(self._hoist(kept_apart(beat, key)))

    def _finish(self) -> None:
        raw, job, pay = self.raw, self.job, self.pieces.lore.pay
        for scene in raw["scenes"].values():
            scene.pop("way", None)
            scene.pop("hint", None)
        for fight in raw.get("fights", {}).values():
            if fight.get("grade") and "band" not in fight:
                fight["band"] = self.country.band
        for_creditor = any(recall.kind == "creditor" for recall in job.recalls)
        for key, ending in raw["endings"].items():
            fee = (
                pay.get("creditor" if for_creditor else "success")
                if ending["success"]
                else pay.get("failure")
            )
            ending["gain"] = ({} if key == raw["death"] else fee or {}) | ending.get("gain", {})
        raw |= {"format": 1, "system": self.pieces.system, "level": self.plot.level}
        raw |= {"title": job.title, "blurb": job.blurb, "rumour": job.rumour}
        raw["cast"] = {f.name: {"pronoun": f.pronoun, "faction": f.faction} for f in self.cast}
