"""Meeting somebody and starting a fight, on the player's request."""

from solo_gm.core.actions import Action, Addition
from solo_gm.core.english import singular
from solo_gm.core.errors import Refusal
from solo_gm.core.text import capital
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure import fights
from solo_gm.engine.open_table import scenes, script
from solo_gm.engine.outings import calls
from solo_gm.engine.people import attitudes, talk
from solo_gm.engine.people.persona import folk
from solo_gm.engine.phases import Trigger
from solo_gm.engine.stage import Stage
from solo_gm.engine.world.atlas import atlas
from solo_gm.rulebooks.options import MAX_FOES
from solo_gm.scenario.generator.pieces import Raw


def meet(stage: Stage, action: Action) -> None:
    """Brings in the action's target, or else a stranger whose trade is its text."""
    known, said = stage.game.world.people.get(action.target), action.details
    if known and (reason := calls.why_not(stage, known)):
        raise Refusal(reason)
    scenes.at_the_table(stage)
    if known and talk.place_of(stage, known.id) is not None:
        raise Refusal(say("table.here_already", who=known.name))
    with script.amending(stage) as raw:
        if known:
            stage.game.world.people.setdefault(known.id, known)
            script.add_person(stage, raw, known, script.tie_of(stage, known), hails=True)
        else:
            pronoun = said.pronoun if isinstance(said, Addition) else ""
            scenes.add_a_stranger(stage, raw, action.text, pronoun)
    if stage.challenge:  # nobody hails the heroes there
        place = len(stage.scene.people) - 1
        stage.first_time(stage.key("people", place))
        stage.tell(stage.scene.people[place].greeting)
    else:
        stage.adventure.talking = None
        stage.fire(Trigger.ROAM)


def join_battle(stage: Stage, action: Action) -> None:
    """Starts a fight with the rulebook's foes (`means`), or with those that the text names.

    The option is a grade. With one, the rules build the fight, round the named foe if there is one.
    """
    if not 1 <= (action.amount or len(action.means) or 1) <= MAX_FOES:
        raise Refusal(say("table.too_many_foes", most=MAX_FOES))
    known = stage.game.world.people.get(action.target)
    if known and (reason := calls.why_not(stage, known)):
        raise Refusal(reason)
    scenes.at_the_table(stage)
    with script.amending(stage) as raw:
        key = f"fight-{len(raw.setdefault('fights', {}))}"
        raw["fights"][key] = _fight(stage, raw, key, action) | {"at_home": False}
        raw["fights"][key]["won"] = {"set": script.beaten(action.text)}
        if known:
            stage.game.world.people.setdefault(known.id, known)
            raw.setdefault("cast", {})[known.name] = {"id": known.id.partition(":")[2]}
    if known:
        attitudes.remember(stage, known.name, "attack", fondly=False)
    fights.start(stage, key)


def _fight(stage: Stage, raw: Raw, key: str, action: Action) -> Raw:
    if action.means:
        return {"foes": [{"kind": kind} for kind in action.means]}
    if action.option:
        leader = atlas(stage.rules.system).leader | {"name": action.text}
        led = {"leader": leader, "text": say("table.squares_up", who=capital(action.text))}
        return {"grade": action.option} | (led if action.text else {})
    bystander = folk(stage.rules.system).bystander
    assert bystander is not None
    raw.setdefault("foes", {})[key] = bystander.stats | {"name": singular(action.text)}
    return {"foes": [{"kind": key, "count": action.amount or 1}]}
