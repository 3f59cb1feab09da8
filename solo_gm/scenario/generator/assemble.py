"""Putting a job's pieces together into a Scenario."""

from collections.abc import Collection, Mapping
from zlib import crc32

from solo_gm.core.entities import key_of, person_id
from solo_gm.core.text import in_a_sentence
from solo_gm.datafiles.loading import validate
from solo_gm.datafiles.problems import FileProblems
from solo_gm.scenario.generator import difficulty, fight_stakes, revisits
from solo_gm.scenario.generator.brief import TROUBLE, Figure, Job, Recall
from solo_gm.scenario.generator.deck import Deck
from solo_gm.scenario.generator.filling import UnfilledSlot, fill, slots_in, with_prefix
from solo_gm.scenario.generator.pieces import Pieces, Raw
from solo_gm.scenario.generator.sites import Sites
from solo_gm.scenario.model import Mood, Scenario

_ABOUT_THE_VILLAIN = ("foe", "nemesis-1", "nemesis-2", "nemesis-3")


def generate(
    pieces: Pieces, job: Job, deck: Deck, taken: Collection[str], places: Mapping[str, Recall]
) -> Scenario:
    """Build the adventure for a job.

    `taken` has the names already in use, and `places` what is remembered of sites, by name.
    """
    source = f"{job.plot} in {job.country}"
    try:
        sites = Sites(pieces, job, deck, [*taken, *(each.name for each in job.cast.values())])
        raw = _Assembly(pieces, job, deck).build(sites, places)
    except UnfilledSlot as fault:
        raise FileProblems(source, [str(fault)]) from None
    return with_id(validate(Scenario, {**raw, "id": "job"}, source), job.plot)


def with_id(scenario: Scenario, plot: str) -> Scenario:
    """The adventure with an id that stands for its text, so that no two lines of play share one."""
    digest = crc32(scenario.model_dump_json().encode())
    return scenario.model_copy(update={"id": f"{plot}-{digest:08x}"})


class _Assembly:
    def __init__(self, pieces: Pieces, job: Job, deck: Deck) -> None:
        self.system, self.lore, self.job, self.deck = pieces.system, pieces.lore, job, deck
        self.plot, self.country = pieces.plot(job.plot), pieces.country(job.country)
        self.pieces = pieces
        self.raw: Raw = {}

    def build(self, sites: Sites, places: Mapping[str, Recall]) -> Raw:
        job, raw, slots = self.job, self.raw, self.job.slots() | sites.slots()
        raw.update(fill(self.plot.model_extra, slots))
        raw["scenes"] = sites.join(fill(self.plot.scenes, slots), slots)
        raw.setdefault("start", sites.start)
        kinds = {key: site.get("kind", "") for key, site in sites.scenes.items()}
        for key, site in sites.scenes.items():
            if key in job.visits:
                self._revisit(key, site, sites.people.get(key))
            self._finish_site(site, slots, places.get(in_a_sentence(site["name"])))
        difficulty.apply(raw, kinds, self.pieces, job, self.deck)
        self._add_weather()
        self._add_memories()
        self._add_beats()
        self._finish()
        people = [*job.cast.values(), *sites.people.values()]
        people += [each.who for each in job.recalls if each.kind != TROUBLE]
        self._add_cast(people)
        return raw

    def _add_cast(self, figures: list[Figure]) -> None:
        """List the people whose names do not say all that is known, and give everybody's id."""
        people = {each.name: each for each in figures if each.id or each.pronoun}
        people |= {each.name: each for each in self.job.cast.values()}
        self.raw["cast"] = {
            name: {"id": key_of(each.id), "pronoun": each.pronoun, "faction": each.faction}
            for name, each in people.items()
            if each.pronoun or each.id != person_id(name)
        }
        for scene in self.raw["scenes"].values():
            for person in (each for each in scene.get("people", []) if each["name"] in people):
                person["id"] = key_of(people[person["name"]].id)

    def _finish_site(self, site: Raw, slots: Mapping[str, str], remembered: Recall | None) -> None:
        """Finish a site: its setting, the plot's additions, and any memory of it."""
        del site["kind"]
        site["wayside"] = True
        site.setdefault("setting", "travel")
        self._hoist(site)
        for name, parts in fill(self.plot.everywhere, slots).items():
            site[name] = site.get(name, []) + parts
        if remembered:
            site["happenings"] = [self._recalled(remembered), *site.get("happenings", [])]

    def _revisit(self, key: str, site: Raw, person: Figure | None) -> None:
        """Add the happening that greets the heroes at a site they have been to."""
        kind = revisits.greeting(site, self.job.visits[key])
        who = person if person and kind == "acquaintance" else Figure(in_a_sentence(site["name"]))
        site["happenings"] = [
            self._draw_return(kind, Recall(kind, who)),
            *site.get("happenings", []),
        ]
        if "set_at_start" in site:
            self._add_to_opening(site.pop("set_at_start"))

    def _hoist(self, piece: Raw) -> Raw:
        """Move a piece's fights, items, foes and reports to where a Scenario keeps them."""
        for name in ("fights", "items", "foes"):
            self.raw.setdefault(name, {}).update(piece.pop(name, {}))
        for report in piece.pop("reports", []):
            for ending in () if self.job.last_word else self.raw["endings"].values():
                ending.setdefault("details", []).append(report)
        return piece

    def _draw_return(self, kind: str, recall: Recall) -> Raw:
        """Draw and fill one of the lore's `returns` pieces, of the given kind."""
        slots = recall.slots() | {"rumour": self.job.rumour}
        of_kind = {key: each for key, each in self.lore.returns.items() if each["kind"] == kind}
        fitting = {key: each for key, each in of_kind.items() if slots_in(each) <= slots.keys()}
        piece = self._draw("return", fitting, slots)
        del piece["kind"]
        return piece

    def _draw(self, kind: str, pieces: Mapping[str, Raw], slots: Mapping[str, str]) -> Raw:
        """Draw and fill a piece. An underground country gets no open-air pieces."""
        below = self.country.underground
        key = self.deck.draw(kind, [k for k in pieces if not (below and pieces[k].get("open_air"))])
        piece = self._hoist(with_prefix(fill(pieces[key], slots), key))
        piece.pop("open_air", None)
        return piece

    def _recalled(self, recall: Recall) -> Raw:
        return {**self._draw_return(recall.kind, recall), "recalls": recall.who.name}

    def _add_weather(self) -> None:
        weather = self.country.weather
        chosen = weather[self.deck.place(f"{self.job.country}/weather", len(weather))]
        self.raw |= {"weather": chosen.kind, "country": self.job.country, "sky": chosen.text}

    def _add_memories(self) -> None:
        """Add the job's recalled memories as happenings.

        A vow's and one other come before the plot's own, so that a short trip meets them.
        """
        raw, on_the_way = self.raw, []
        for recall in sorted(self.job.recalls, key=lambda r: r.kind not in _ABOUT_THE_VILLAIN):
            if recall.kind in self.lore.pay:  # the sponsor
                self._add_to_opening(self._draw_return(recall.kind, recall))
            elif recall.kind == TROUBLE:
                slots = self.job.slots() | recall.who.slots("who")
                self._add_to_opening({"text": fill(recall.deed, slots)})
            elif recall.kind == "own-person-met":
                self._add_to_opening(self._recalled(recall))
            elif recall.kind not in ("own-place", "found-place"):
                on_the_way.append(self._recalled(recall))
            if recall.kind.startswith("nemesis"):
                self._let_escape(recall)
        signs = [self._hoist(with_prefix(each, key)) for key, each in self.job.meanwhile.items()]
        if self.plot.routes:
            raw["meanwhile"] = signs + on_the_way[:1] + raw.get("meanwhile", []) + on_the_way[1:]
        for piece in reversed(self.job.opening + ([] if self.plot.routes else signs + on_the_way)):
            self._add_to_opening(dict(piece))

    def _add_to_opening(self, piece: Raw) -> None:
        opening = self.raw["scenes"][self.raw["start"]]
        opening["people"] = opening.get("people", []) + piece.pop("people", [])
        opening["happenings"] = [piece, *opening.get("happenings", [])]

    def _let_escape(self, recall: Recall) -> None:
        """Change the endings so that a nemesis escapes. Only the finale ends one."""
        escape, name = self._draw_return("escape", recall), recall.who.name
        for ending in self.raw["endings"].values():
            memories = ending.get("remember", [])
            for memory in [m for m in memories if (m["kind"], m.get("who")) == ("gone", name)]:
                deeds = [each["text"] for each in memories if each.get("who") and "text" in each]
                memory |= {"kind": "foe", "text": memory.get("text") or deeds[0]}
                ending.setdefault("details", []).append({"text": "\n\n" + escape["text"]})

    def _add_beats(self) -> None:
        """Add one of each mood for pacing to choose from, or open a trip with the one asked."""
        if self.plot.routes:
            self.raw["beats"] = [*map(self._beat, Mood)]
        elif self.job.beat:
            self._add_to_opening(
                {k: v for k, v in self._beat(self.job.beat).items() if k != "mood"}
            )

    def _beat(self, mood: str) -> Raw:
        beats = {key: beat for key, beat in self.lore.beats.items() if beat["mood"] == mood}
        return self._draw("beat", beats, {"country": self.country.name})

    def _finish(self) -> None:
        raw, job = self.raw, self.job
        for scene in raw["scenes"].values():
            scene.pop("way", None)
            scene.pop("hint", None)
        for fight in raw.get("fights", {}).values():
            if fight.get("grade"):
                fight.setdefault("band", self.country.band)
        if stakes := self.pieces.difficulty.stakes:
            fight_stakes.deal(raw.get("fights", {}).values(), stakes, self.deck)
        payer = next((each.kind for each in job.recalls if each.kind in self.lore.pay), "success")
        fee = self.lore.pay.get(payer, {}) if self.plot.routes else {}
        for ending in (each for each in raw["endings"].values() if each["success"]):
            gain = ending.setdefault("gain", {})
            gain |= {stake: f"{pay}+{gain.get(stake, 0)}" for stake, pay in fee.items()}
        raw["goals"] += [{"text": job.goal}] if job.goal else []
        raw |= {"format": 1, "system": self.system, "level": self.plot.level}
        raw |= {"title": job.title, "blurb": job.blurb, "rumour": job.rumour}
