"""Upgrading a format 1 world's threads to vows, and its sites and additions to a map."""

import re
import tomllib
from functools import lru_cache

from solo_gm.campaign.migrations.migration import Json, OldCampaign

_STEPS = 4
_RECOVERED = 16  # adventures
_QUESTION = re.compile(r"(?i)(who|what|why|where|when|how|whether|which|whose|if)\b")


def upgrade(game: Json, campaign: OldCampaign) -> None:
    world, now = game["world"], game["adventures_ended"]
    threads = [each for each in world["memories"] if each["kind"] == "own-thread"]
    world["vows"] = [*map(_vow, threads)]
    world["memories"] = [each for each in world["memories"] if each not in threads]
    for memory in world["memories"]:
        del memory["culprit"]
        memory.update(role=None, country="", called=None)
    for country, sites in world["visits"].items():
        names = _site_names(campaign.document(f"pieces/countries/{country}") or "")
        for key, site in sites.items():
            left_at = now - _RECOVERED if site.pop("lapsed") else now
            site.update(name=names.get(key, key), left_at=left_at, finished=True)
    for job in world["jobs"]:
        job.update(vow="", pitch="")
    world.update(recent_plots=[], leads=[], clocks=[], aims={}, holdings=[])
    world["wish_asked"] = game["phase"] != "creation"
    world["table"] = {"tension": 3, "scenes": 0, "established": []}
    game["adventure"].update(outing=None, about="", part=None, foregone=[], spare_time=0)


@lru_cache(maxsize=12)
def _site_names(country: str) -> dict[str, str]:
    return {key: site["name"] for key, site in tomllib.loads(country).get("sites", {}).items()}


def _vow(thread: Json) -> Json:
    """A thread was always a mystery. One that had been traced to somebody is at its finale."""
    text, traced = thread["name"], bool(thread["culprit"] and thread["recalled"] > 1)
    asks = _QUESTION.match(text)
    return {
        "id": thread["id"].replace("memory", "vow"),
        "text": text,
        "kind": "learn",
        "subject": text[:1].lower() + text[1:] if asks else f"the truth about {text}",
        "steps": _STEPS,
        "traits": ["who"] if asks and asks[1].lower() == "who" else [],
        "person": "",
        "adversary": thread["culprit"] if traced else "",
        "step": _STEPS - 1 if traced else min(1, thread["recalled"]),
        "opened": traced,
        **{"setbacks": 0, "reversal": "", "twist": "", "finales": 0},
        **{"status": "open", "last_word": ""},
    }


def upgrade_event(event: Json) -> None:
    if event["type"] == "thread_added" and event["kind"] == "thread":
        event.update(type="vow_sworn", vow=event.pop("who"), kind="learn")
    elif event["type"] == "thread_added":
        event["role"] = ""
    elif event["type"] == "thread_settled":
        event.update(type="vow_closed", vow=event.pop("who"), status="kept")
