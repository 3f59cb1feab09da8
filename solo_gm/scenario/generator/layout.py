"""Where a country's sites lie. It follows from the campaign's seed, and so never changes."""

from solo_gm.core.streams import draw
from solo_gm.scenario.generator.pieces import Country


def distance(seed: int, site: str) -> int:
    """A key that sorts sites from the nearest to town to the furthest."""
    return draw(seed, site, 0)


def road_through(country: Country, seed: int) -> list[str]:
    """The sites in the order that the road passes them. Secret ones are off it."""
    in_sight = [key for key, site in country.sites.items() if site["kind"] != "secret"]
    return sorted(in_sight, key=lambda key: distance(seed, key))


def secrets(country: Country, seed: int) -> dict[str, str]:
    """Each secret site, by the site on the road from which it is reached."""
    hidden = [key for key, site in country.sites.items() if site["kind"] == "secret"]
    hosts = sorted(road_through(country, seed), key=lambda key: draw(seed, key, 1))
    return dict(zip(hosts, hidden, strict=False))
