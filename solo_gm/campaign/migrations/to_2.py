"""From format 1, which release 0.1.0 wrote, to format 2.

A step works on plain JSON and imports nothing of the game's, which will go on changing.
"""

import json
import re
from hashlib import sha256

from solo_gm.campaign.migrations import own_story, people_by_id
from solo_gm.campaign.migrations.migration import Json, Migration, OldCampaign

MIGRATION = Migration()

# Digests of the adventures that came with release 0.1.0, as it stored them.
_BUILT_IN = {
    "the-bile-harvest": "3bdccd7b12dfc572",
    "the-dragons-heir": "fdab7ab50c76e880",
    "the-goblin-toll": "b19ed59ab93c6b7a",
    "the-noon-heist": "58562b2380fb81b1",
    "the-proving-pit": "2b867f13c563d550",
    "the-salt-stair": "0dfc9d9595e74882",
    "the-underwriter": "4717f31b5a009f73",
}


@MIGRATION.step("document", "document.setup.release", "document.setup.own")
def mark_the_players_own_adventure(document: Json, old: OldCampaign) -> None:
    """Marks the first adventure if it came from a file, which might have a built-in one's id."""
    if document["name"] == "setup":
        setup = document["content"]
        first = old.document(f"scenarios/{setup['scenario']}")
        digest = sha256(json.dumps(first, sort_keys=True).encode()).hexdigest()[:16]
        is_own = first is not None and digest != _BUILT_IN.get(setup["scenario"])
        setup.update(release="", own=[setup["scenario"]] if is_own else [])


@MIGRATION.step(
    "state",
    "state.*.game.edition",
    "state.*.game.adventure.edition",
    "state.*.game.rolling.edition",
)
def name_the_first_edition(state: Json, old: OldCampaign) -> None:
    game = state["game"]
    for part in filter(None, (game, game["adventure"], game["rolling"])):
        part["edition"] = ""


UNRESOLVED = "format-1"  # marks a waiting action, which waiting_roll.py works out from its text

# The kind of action that each first word of a command stood for. Any other was a deed.
_KINDS = {
    **{verb: verb for verb in ("go", "leave", "wait", "rest", "abandon", "listen", "begin")},
    **{verb: verb for verb in ("flee", "aid", "auto", "cast", "eat", "buy", "sell", "pay")},
    **{verb: verb for verb in ("borrow", "note", "add", "forget", "choose", "roll", "attack")},
    **dict.fromkeys(("order", "control", "release", "let"), "order"),
    **dict.fromkeys(("name", "describe", "raise"), "choose"),
    **{"visit": "open", "pass": "decline", "ask": "oracle", "feed": "eat", "back": "flee"},
    **{"dodge": "defend", "avoid": "defend", "defend": "use", "stand": "defend"},
    **{"set": "set_switch", "remove": "remove_item", "throw": "use"},
}


# The options that decide whether an export tells an action, by its command.
_OPTIONS = {
    **{f"raise {score}": score for score in ("SKILL", "STAMINA", "LUCK")},
    **{"throw a coin": "bait-magpie", "throw a Provision": "bait-greedy"},
    "cast it anyway": "cast",
}


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


def _kind_of(command: str, types: set[str]) -> str:
    verb = command.partition(" ")[0]
    if "overruled" in types and verb in ("set", "add"):
        return "set_score" if verb == "set" else "add_item"
    if verb == "roll" and "dice_rolled" not in types:
        return "roll_table" if "table_rolled" in types else "dice"
    if command == "begin again":
        return "restart"
    if re.match(r"try it\b|cast it anyway", command):
        return "accept"
    if types & {"attempt_made", "attempt_ruled"}:
        return "plan" if "attempt_ruled" in types else "colour"
    if re.match(r"take out |use \S+ on |give .* Momentum from ", command):
        return "use"
    if verb == "use" and "trait_used" in types:
        return "use"
    return "talk" if command.startswith("talk to ") else _KINDS.get(verb, "deed")


@MIGRATION.step("turn", "turn.action*", "turn.typed*", "turn.reworded*")
def action_from_command(turn: Json, campaign: OldCampaign) -> None:
    """Gives an old turn an action, from its command.

    The turn is never played again, so the action needs only what an export asks of it.
    """
    command, events = turn["command"], turn["events"]
    action: Json = {"kind": _kind_of(command, {event["type"] for event in events})}
    if command in _OPTIONS:
        action["option"] = _OPTIONS[command]
    if action["kind"] == "accept" and (spent := command.partition(" with ")[2]):
        action["spend"] = spent.lower().split(" and ")
    for added in (event for event in events if event["type"] == "thread_added"):
        said = re.split(rf"(?i){re.escape(added['kind'])}:? *", command, maxsplit=1)[-1]
        action |= {"option": added["kind"], "text": said}
    turn.update(action=action if command else None, typed=None, reworded=None)


@MIGRATION.step("state", "*.game.title", "*.chronicle.waiting")
def no_title_and_no_deed_waiting(state: Json, campaign: OldCampaign) -> None:
    state["game"]["title"] = state["chronicle"]["waiting"] = ""


@MIGRATION.step("state", "*.rolling.command*", "*.rolling.action*")
def ids_for_what_is_waiting(state: Json, campaign: OldCampaign) -> None:
    game, adventure = state["game"], state["game"]["adventure"]
    adventure["browsing"] = _slug(adventure["browsing"])
    if rolling := game["rolling"]:
        rolling["action"] = {
            **{"kind": "answer", "target": "", "option": UNRESOLVED, "means": [], "approach": ""},
            **{"amount": None, "spend": [], "text": rolling.pop("command"), "details": None},
        }


@MIGRATION.step("state", "*.world.jobs[].for_creditor", "*.world.jobs[].sponsored")
def name_no_rulebook_in_a_job(state: Json, campaign: OldCampaign) -> None:
    for job in state["game"]["world"]["jobs"]:
        job["sponsored"] = job.pop("for_creditor")


@MIGRATION.step(
    "state",
    *(f"*.world.{key}" for key in ("people", "memories", "memories_made", "threads", "gone")),
    *("*.world.nemesis=*", "*.world.nemesis.*", "*.world.visits{}{}*", "*.world.jobs[].cast{}*"),
    *(f"*.world.jobs[].{key}" for key in ("recalls", "enemy", "visits")),
)
def one_record_for_a_person(state: Json, campaign: OldCampaign) -> None:
    people_by_id.upgrade(state["game"]["world"])


@MIGRATION.step("event", "event.*.remembered.who_id")
def no_id_for_who_was_remembered(event: Json, campaign: OldCampaign) -> None:
    if event["type"] == "remembered":
        event["who_id"] = None


_FIGHTERS = ("hero", "ally", "foe", "other", "heir")


@MIGRATION.step(
    "event", *(f"event.*.{key}_id" for key in _FIGHTERS), "event.*.bids_revealed.*[].id"
)
def no_ids_for_fighters(event: Json, campaign: OldCampaign) -> None:
    event.update({f"{key}_id": None for key in _FIGHTERS if key in event})
    if event["type"] == "hero_died":
        event["hero_id"] = None
    if event["type"] == "bids_revealed":
        for bid in event["dm"] + event["heroes"]:
            bid["id"] = None


@MIGRATION.step("state", "*.venture*", "*.adventure.plan*", "*.keepsakes*", "*.game.things*")
def plans_and_things(state: Json, campaign: OldCampaign) -> None:
    """A waiting venture becomes a plan for the same edge."""
    game, plan = state["game"], None
    if venture := game["adventure"].pop("venture"):
        foes = [foe["name"] for foe in (game["party"]["fight"] or {}).get("foes", [])]
        foe = f"foe-{foes.index(venture['foe'])}" if venture["foe"] in foes else ""
        plan = {"aim": "prepare", "approach": _APPROACHES.get(venture["manner"], venture["manner"])}
        plan |= {"target": foe, "deed": "", "hard": False, "works": "", "means": [], "used_up": []}
        plan |= {
            "request": "",
            "text": "",
            "helps": "",
            "at_risk": [],
            "advantages": [venture["prop"]] if venture["prop"] else [],
        }
    game["adventure"]["plan"] = plan
    game["things"] = [
        {"id": f"keepsake:{_slug(name)}", "name": name, "place": "(carried)"}
        | {"aka": "", "look": "", "traits": ["portable"], "state": []}
        for name in game.pop("keepsakes")
    ]


@MIGRATION.step("state", "*.foes[].spared", "*.foes[].robbed")
def no_foe_spared_or_robbed(state: Json, campaign: OldCampaign) -> None:
    for foe in (state["game"]["party"]["fight"] or {}).get("foes", []):
        foe.update(spared=False, robbed=False)


@MIGRATION.step("state", "*.adventure.answers*", "*.world.oracle_rolls")
def keep_the_oracles_rolls_in_the_world(state: Json, campaign: OldCampaign) -> None:
    game, adventure = state["game"], state["game"]["adventure"]
    answers, place = adventure.pop("answers").values(), ""
    if answers and adventure["scene"] and not adventure["ending"]:
        place = campaign.adventure(adventure["scenario"])["scenes"][adventure["scene"]]["name"]
    game["world"]["oracle_rolls"] = [
        {"question": each["question"][-200:], "about": "", "place": place}
        | {"chance": each["chance"], "roll": each["roll"], "words": each["twist"]}
        for each in answers
    ]


@MIGRATION.step("event", "event.*.oracle_answered.opposite_of")
def no_answer_was_an_opposite(event: Json, campaign: OldCampaign) -> None:
    if event["type"] == "oracle_answered":
        event["opposite_of"] = ""


# The approach that each manner of venture comes to, unless it has the same name.
_APPROACHES = {
    **{"hide": "sneak", "pilfer": "sneak", "scout": "detour", "recall": "know", "rig": "tinker"},
    **{"bluff": "lie", "intimidate": "threaten"},
}


@MIGRATION.step("turn", "event.*.attempt_*", "event.*.stunt_tried.*")
def ventures_as_plans(turn: Json, campaign: OldCampaign) -> None:
    events = []
    for event in turn["events"]:
        kind, manner = event["type"], event.get("manner")
        plan = {"aim": "prepare", "approach": _APPROACHES.get(manner, manner)}
        if kind == "attempt_made":
            event.pop("idle", None)
        elif kind == "stunt_tried":
            event.update(manner=plan["approach"], damage=0, stamina=0)
        elif kind in ("attempt_ruled", "attempt_dropped"):
            event = {"type": kind.replace("attempt", "plan"), **(plan if manner else {})}
        elif kind == "attempt_settled":
            events += _as_a_settled_plan(event, plan)
            continue
        events.append(event)
    turn["events"] = events


def _as_a_settled_plan(old: Json, plan: Json) -> list[Json]:
    settled = {"type": "plan_settled", "hero": old["hero"], **plan, "passed": old["passed"]}
    settled |= {"target": old["thing"] or old["person"], "alive": bool(old["person"])}
    settled |= {"request": "", "means": "", "kind": "", "way": ""}
    settled |= dict.fromkeys(("authored", "fighting", "closed", "barred"), False)
    if not old["passed"]:
        return [settled | {"changes": []}]
    edge = {"type": "edge_earned", "hero": old["hero"], "worth": old["worth"]}
    return [settled | {"changes": [f"edge: {old['worth']}"]}, edge]


@MIGRATION.step("state", "*.adventure.dealings*", "*.world.promises*")
def no_dealings_yet(state: Json, campaign: OldCampaign) -> None:
    game = state["game"]
    game["adventure"]["dealings"] = {"followers": [], "bonus": 0, "lied_to": [], "misled": {}}
    game["world"]["promises"] = []


# Of the names in the tables of release 0.1.0.
_SHE = """Anka Cass Edda Gilda Isk Juno Lark Moxie Nyx Vesper
Aldith Dorcas Hesper Kettle Maud Sabra Tibb"""
_HE = """Brann Dax Flint Hale Orso Pike Rook Thane
Bartle Clem Edric Gudge Ivo Jory Lob Noll Osk Perrin Rudd"""


@MIGRATION.step(
    "state",
    *(f"*.world.{key}" for key in ("companions*", "departed*", "quiet", "jobs[].companion")),
    *("*.heroes[].pronoun", "*.dead[].pronoun", "*.fighters{}.quarry", "*.fight.quarries*"),
)
def companions_as_people(state: Json, campaign: OldCampaign) -> None:
    """The player's hero is "they" until the player says otherwise."""
    world, party = state["game"]["world"], state["game"]["party"]
    world.update(companions={}, departed=[], quiet=0)
    for job in world["jobs"]:
        job["companion"] = ""
    for at, hero in enumerate(party["heroes"] + party.get("dead", [])):
        he, she = hero["name"] in _HE.split() or hero.get("hired"), hero["name"] in _SHE.split()
        hero["pronoun"] = "he" if at and he else "she" if at and she else "they"
    if fight := party["fight"]:
        if "foes" in fight:
            fight["quarries"] = {}
        for fighter in fight.get("field", {}).get("fighters", {}).values():
            fighter["quarry"] = ""


@MIGRATION.step("state", "*.battle.parleyed", "*.battle.begging", "*.party.fight.spared")
def no_parley_yet(state: Json, campaign: OldCampaign) -> None:
    game = state["game"]
    game["adventure"]["dealings"]["prisoners"] = []
    if battle := game["adventure"]["battle"]:
        battle.update(parleyed=False, begging=[])
    if "field" in (fight := game["party"]["fight"] or {}):
        fight["spared"] = []


@MIGRATION.step("state", "*.party.difficulty*", "*.party.settings*")
def difficulty_as_a_setting(state: Json, campaign: OldCampaign) -> None:
    party = state["game"]["party"]
    party.pop("difficulty", None)
    party.setdefault("settings", {})["difficulty"] = campaign.setup["difficulty"]


@MIGRATION.step("event", "event.*.watch_kept.chances")
def prowlers_came_once_in_six(event: Json, campaign: OldCampaign) -> None:
    if event["type"] == "watch_kept":
        event["chances"] = 1


@MIGRATION.step("event", "event.*.dice_rolled.remark", "event.*.dice_rolled.label")
def no_remark_on_a_roll(event: Json, campaign: OldCampaign) -> None:
    if event["type"] == "dice_rolled":
        event.update(remark="", label="")


@MIGRATION.step("state", "*.fight.intents*")
def intents_as_odds(state: Json, campaign: OldCampaign) -> None:
    game = state["game"]
    if game["rolling"]:
        game["rolling"]["action"]["redraw"] = 0
    if "field" in (fight := game["party"]["fight"] or {}):
        fight["intents"] = {group: {stance: 1} for group, stance in fight["intents"].items()}


@MIGRATION.step("state", "*.game.drawn*")
def nothing_drawn_from_a_table(state: Json, campaign: OldCampaign) -> None:
    state["game"]["drawn"] = {}


@MIGRATION.step("event", "event.*.table_rolled.left", "event.*.table_rolled.joined")
def every_table_roll_stood_alone(event: Json, campaign: OldCampaign) -> None:
    if event["type"] == "table_rolled":
        event.update(left=None, joined=False)


@MIGRATION.step(
    "state",
    *("*.party.glory", "*.party.lessons*", "*.party.boasted", "*.knacks*"),
    *("*.fight.seized", "*.fight.time", "*.field.aim*", "*.field.ground*"),
    "event.*.advised.*",  # which is shown, and has never been stored
)
def nothing_at_stake_yet(state: Json, campaign: OldCampaign) -> None:
    if campaign.setup["system"] != "querulents":
        return
    party = state["game"]["party"]
    party.update(glory=0, lessons=[], boasted=False)
    for hero in party["heroes"] + party["dead"]:
        hero["knacks"] = []
    if fight := party["fight"]:
        fight.update(seized=False, time=0)
        fight["field"].update(aim=None, ground=None, knacks=[])


@MIGRATION.step(
    "state",
    *(f"*.world.{key}*" for key in ("vows", "leads", "wish_asked", "clocks", "aims", "holdings")),
    *(f"*.world.{key}*" for key in ("table", "recent_plots", "jobs[].vow", "jobs[].pitch")),
    *(f"*.adventure.{key}*" for key in ("outing", "about", "part", "foregone", "spare_time")),
    "ids.threads*",
)
def threads_as_vows(state: Json, campaign: OldCampaign) -> None:
    own_story.upgrade(state["game"], campaign)


@MIGRATION.step("state", "*.world.written*")
def no_written_jobs(state: Json, campaign: OldCampaign) -> None:
    state["game"]["world"]["written"] = []


@MIGRATION.step("event", "event.*.thread_added.role", "event.*.thread_settled*")
def thread_events_as_vows(event: Json, campaign: OldCampaign) -> None:
    own_story.upgrade_event(event)
