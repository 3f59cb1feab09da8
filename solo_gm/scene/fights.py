"""Handing a fight to the rules, and taking up the story when it is over."""

from solo_gm.rules.ruleset import Encounter, Fate, Opponent
from solo_gm.scene import outcomes
from solo_gm.scene.events import DownsideFelt, FightBegan, FightEnded
from solo_gm.scene.game import Battle
from solo_gm.scene.phases import Trigger
from solo_gm.scene.stage import Stage


def start(stage: Stage, key: str, prowling: bool = False) -> None:
    adventure, fight = stage.adventure, stage.scenario.fights[key]
    everyone = [foes for foes in fight.foes for _ in range(foes.count)]
    bested = adventure.bested.get(key, [])
    places = [place for place, _ in stage.present(everyone) if place not in bested]
    if not places and not fight.grade:
        return
    opponents = [
        Opponent(foes.kind, foes.name, stage.scenario.foes.get(foes.kind))
        for foes in (everyone[place] for place in places)
    ]
    first = stage.first_time(f"fights/{key}")
    stage.tell(fight.text if first else fight.again)
    stage.fire(Trigger.JOIN_BATTLE)
    stage.turn.log(FightBegan(key))
    for downside in adventure.downsides:
        stage.turn.log(DownsideFelt(downside, "fight"))
    adventure.battle = Battle(key, places, prowling)
    adventure.talking = adventure.facing = None
    surprised = first and fight.surprise is not None and stage.holds(fight.surprise)
    advantages = stage.advantages(fight.advantage)
    encounter = Encounter(opponents, advantages, surprised, fight.at_home, fight.grade)
    stage.rules.start_fight(stage.game.party, encounter, stage.turn)


def finish(stage: Stage, battle: Battle) -> bool:
    """False while the fight goes on."""
    result = stage.rules.finish_fight(stage.game.party, stage.turn)
    if result is None:
        return False
    adventure, fight = stage.adventure, stage.scenario.fights[battle.key]
    adventure.battle = None
    bested = [place for at, place in enumerate(battle.places) if at in result.bested]
    adventure.bested.setdefault(battle.key, []).extend(bested)
    stage.fire(Trigger.END_BATTLE)
    stage.turn.log(FightEnded(battle.key, result.fate))
    if not stage.rules.names(stage.game.party):
        return True
    if result.fate is Fate.WON:
        adventure.fields.setdefault(adventure.scene, []).append(battle.key)
        outcomes.apply(stage, fight.won)
        return True
    outcome = fight.fled if result.fate is Fate.FLED else fight.lost or stage.scenario.defeat
    # Whatever the heroes meant to do after this fight depended on winning it.
    adventure.agenda.clear()
    if outcome.go and not battle.prowling:
        adventure.lurking[adventure.scene] = battle.key
    outcomes.apply(stage, outcome)
    return True
