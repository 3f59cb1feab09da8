"""Dealing snags to a job's sites. A snag changes a challenge's shape, or what failure brings."""

from collections.abc import Mapping

from solo_gm.core.streams import Stream
from solo_gm.scenario.generator.brief import Job
from solo_gm.scenario.generator.deck import Deck
from solo_gm.scenario.generator.difficulty_files import Level, Snag, SnagKind
from solo_gm.scenario.generator.filling import as_list, fill, flags_in, with_prefix
from solo_gm.scenario.generator.pieces import Raw

# The kinds of site that can take each kind of snag, the best first.
_HOSTS = {
    "obstacle": ("obstacle",),
    "lair": ("lair",),
    "road": ("quiet", "meeting"),
    "sponsor": ("meeting", "quiet"),
}
_FLAGS = ("failed", "passed", "won", "met-here")  # that the generator sets for every snag
# In the campaign's tally: finales with a snag before them, and those that came next.
GUARDED, RESTED = "finale/guarded", "finale/rested"


def add(
    raw: Raw,
    kinds: Mapping[str, str],
    finale: list[Raw],
    level: Level,
    snags: Mapping[str, Snag],
    job: Job,
    deck: Deck,
) -> None:
    """Deals up to so many snags of each kind, and no more than one to a site."""
    free = deck.streams.sample(Stream.ORACLE, list(kinds), len(kinds))
    left = dict(snags)
    for kind, count in level.snags.items():
        hosts = [key for best in _HOSTS.get(kind, ()) for key in free if kinds[key] == best]
        if kind == "last":
            hosts = [k for k, each in raw["scenes"].items() if _index(each, finale) is not None]
            hosts = hosts if hosts and _guard_is_due(deck) else []
        elif kind == "ambush":  # it comes on the way, wherever that is
            hosts = [raw["start"]] if finale else []
        elif kind == "downside":
            hosts = _tested(raw, kinds, finale, deck)
        for host in hosts[:count]:
            site = raw["scenes"][host]
            fitting = [key for key, snag in left.items() if _fits(snag, kind, site, finale)]
            if fitting:
                key = deck.draw("snag", fitting)
                free = [each for each in free if each != host]
                piece = _as_piece(key, left.pop(key), job)
                _raise_prices(piece, level)
                if piece["one_way"]:
                    _leave_one_way(site["challenges"][0], piece, deck)
                _attach(raw, site, finale, piece)


def _guard_is_due(deck: Deck) -> bool:
    """Whether this finale has a snag before it: on the toss of a coin, unless the last one had."""
    if deck.used.get(GUARDED, 0) > deck.used.get(RESTED, 0):
        deck.picks.append(RESTED)
    elif deck.streams.die(2, Stream.ORACLE) == 1:
        deck.picks.append(GUARDED)
    return GUARDED in deck.picks


def _tested(raw: Raw, kinds: Mapping[str, str], finale: list[Raw], deck: Deck) -> list[str]:
    """The scenes, short of the finale's, in which a challenge has a test. They are shuffled."""
    found = [
        key
        for key, scene in raw["scenes"].items()
        if (key in kinds or not scene.get("wayside")) and _index(scene, finale) is None
        if any("test" in d for each in scene.get("challenges", []) for d in each["approaches"])
    ]
    return deck.streams.sample(Stream.ORACLE, found, len(found))


def _index(scene: Raw, finale: list[Raw]) -> int | None:
    """The place of the finale among a scene's challenges, if it is there."""
    return next((at for at, each in enumerate(scene.get("challenges", [])) if each in finale), None)


def _fits(snag: Snag, kind: SnagKind, site: Raw, finale: list[Raw]) -> bool:
    sheltered = snag.open_air and site.get("setting") != "travel"
    if site.get("troubles", {}).keys() & snag.downsides:
        return False
    return snag.kind == kind and not sheltered and bool(finale or not snag.finale)


def _as_piece(key: str, snag: Snag, job: Job) -> Raw:
    """The snag with its slots filled, and its flags and fights kept apart from all others."""
    piece = {**snag.model_dump(), "flags": {"set": list(_FLAGS)}}
    slots = job.slots()
    if "adversary" in slots:  # who is the villain of a vow's finale
        slots.setdefault("villain", slots["adversary"])
    piece = with_prefix(fill(piece, slots), f"snag-{key}")
    piece["flags"] = dict(zip(_FLAGS, piece["flags"]["set"], strict=True))
    return piece


def _raise_prices(snag: Raw, level: Level) -> None:
    """Makes its ways out dearer. A payment on account, which has a `lose`, is left."""
    ways = [*snag["preparations"], *snag["approaches"], *snag["deeds"]]
    for deed in [*ways, *snag["problem"].get("approaches", [])]:
        if "price" in deed and "lose" not in deed:
            deed["price"] = {k: n * level.prices.get(k, 1) for k, n in deed["price"].items()}


def _leave_one_way(challenge: Raw, snag: Raw, deck: Deck) -> None:
    """Shuts all but one of the tests that are always open and end the challenge."""
    tests = [
        deed
        for deed in challenge["approaches"]
        if "test" in deed and not any(deed.get(key) for key in ("when", "price", "stay"))
        if not deed["failure"].get("stay")
    ]
    for deed in deck.streams.sample(Stream.ORACLE, tests, len(tests))[1:]:
        _shut(deed, snag)


def _shut(deed: Raw, snag: Raw) -> None:
    """Shut a deed by a flag. It is not removed, so that the checker still finds the site whole."""
    deed["when"] = [*as_list(deed.get("when")), f"not {snag['flags']['met-here']}"]


def _attach(raw: Raw, site: Raw, finale: list[Raw], snag: Raw) -> None:
    flags = snag["flags"]
    own = site.get("challenges", [])[:1] if snag["kind"] in ("obstacle", "lair") else []
    for challenge in own:
        _reshape(challenge, snag)
        _mark_results(raw, challenge, snag)
    if snag["downsides"]:
        _extend(
            site, "details", [{"when": f"not {flags['failed']}", "text": f"\n\n{snag['omen']}"}]
        )
        troubles = {each: {"set": flags["failed"]} for each in snag["downsides"]}
        site["troubles"] = site.get("troubles", {}) | troubles
    for key, flag in (("trouble", "failed"), ("reward", "passed"), ("victory", "won")):
        _extend(site, "happenings", [{**snag[key], "when": flags[flag]}] if snag[key] else [])
    if snag["preparing"] == "barred" or snag["one_way"]:
        _extend(site, "happenings", [{"set": flags["met-here"]}])
    if problem := snag["problem"]:
        for deed in (each for each in problem["approaches"] if "test" in each):
            deed.setdefault("failure", problem["failed"])
        # It goes before the others, to be faced at once even if a failure leaves the way barred.
        challenges, at = site.setdefault("challenges", []), _index(site, finale)
        gate = [] if at is None else challenges[at].get("when", [])
        gate = [flags["failed"]] if own or snag["downsides"] else gate
        challenges.insert(at or 0, {"when": gate} | problem)
    for key in ("things", "deeds"):
        _extend(site, key, snag[key])
    for challenge in finale:
        _extend(challenge, "handicaps", snag["finale"])
    for ending in raw["endings"].values():
        _extend(ending, "details", snag["reports"])
    _extend(raw, "handicaps", snag["handicaps"])
    raw["meanwhile"] = snag["meanwhile"] + raw.get("meanwhile", [])
    raw["fights"] |= snag["fights"]


def _reshape(challenge: Raw, snag: Raw) -> None:
    """Adds the omen, and changes how the heroes can prepare and what they can try."""
    challenge["text"] = f"{challenge['text'].rstrip()}\n\n{snag['omen']}"
    gates = {when for deed in challenge["approaches"] for when in as_list(deed.get("when"))}
    # One that opens an approach is a way through in itself, and is left alone.
    for deed in (d for d in challenge.get("preparations", []) if not flags_in(d) & gates):
        if snag["preparing"] == "slow":
            deed.setdefault("time", 1)
        if snag["preparing"] == "barred":
            _shut(deed, snag)
    _extend(challenge, "handicaps", snag["hardship"])
    _extend(challenge, "preparations", snag["preparations"])
    _extend(challenge, "approaches", snag["approaches"])


def _mark_results(raw: Raw, challenge: Raw, snag: Raw) -> None:
    """Has each way that the challenge can go set the snag's flag for it."""
    flags, deeds = snag["flags"], challenge["approaches"]
    failures = failures_of(challenge)
    for failure in failures:
        set_flag(failure, flags["failed"])
        failure["threat"] = snag["threat"]
    for success in filter(None, [challenge.get("passed"), *(d.get("success") for d in deeds)]):
        set_flag(success, flags["passed"])
    for key in {each["fight"] for each in (*failures, *deeds) if "fight" in each}:
        fight = raw["fights"][key]
        set_flag(fight.setdefault("won", {}), flags["won"])
        if snag["grade"] and fight.get("grade"):
            fight["grade"] = snag["grade"]


def failures_of(challenge: Raw) -> list[Raw]:
    """The results of failing at the challenge, by a plan or by any of its approaches."""
    results = [challenge.get("failed"), *(each.get("failure") for each in challenge["approaches"])]
    return [each for each in results if each is not None]


def set_flag(outcome: Raw, flag: str) -> None:
    outcome["set"] = [*as_list(outcome.get("set")), flag]


def _extend(part: Raw, key: str, more: list[Raw]) -> None:
    part[key] = part.get(key, []) + more
