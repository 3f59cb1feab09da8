"""How Quarrel + Fable is exported: its Lonelog notation, and the STAMINA charts of its fights."""

from dataclasses import dataclass, field

from solo_gm.core.events import Facts
from solo_gm.core.text import capital, one_line
from solo_gm.export.fights import FighterKey, FightTracker
from solo_gm.export.notation import LineTemplate, Notation, name, words
from solo_gm.rulebooks.fable.combat.foes import Trait
from solo_gm.rulebooks.fable.party import FableParty

_TEMPLATES = (
    LineTemplate("hero_made", "[PC:{hero}|SKILL {skill}|STAMINA {stamina}|LUCK {luck}]"),
    LineTemplate("prize_gained", "=> [PC:{hero}|{prize}]", names=("prize",)),
    LineTemplate("stake_changed", "=> [PC:{hero}|STAMINA {now}]", {"stake": "stamina"}),
    LineTemplate("stake_changed", "=> [PC:{hero}|LUCK {now}]", {"stake": "luck"}),
    LineTemplate("stake_changed", "=> [PC:{hero}|{stake} {now}]"),
    LineTemplate("gear_changed", "=> Gear {amount:+}: {thing}"),
    LineTemplate("traded", "=> Coins {amount:+} for {name}, now {coins}"),
    LineTemplate("xp_awarded", "=> xp {amount:+}, now {xp}"),
    LineTemplate("debt_changed", "=> [PC:{hero}|debt {debt}]"),
    LineTemplate("debt_paid", "=> [PC:{hero}|debt {debt}|coins {coins}]"),
    LineTemplate("provision_eaten", "=> [PC:{hero}|STAMINA {stamina}|provisions {provisions}]"),
    LineTemplate("supper_eaten", "=> [PC:{hero}|STAMINA {stamina}]"),
    LineTemplate("night_slept", "=> LUCK and Special Skills are restored"),
    LineTemplate("spell_paid_for", "=> Cast {spell} [PC:{hero}|STAMINA {stamina}]"),
    LineTemplate("stomach_rumbled", "=> [PC:{hero}|STAMINA {stamina}]"),
    LineTemplate("oops_rolled", "=> {hero} rolls {die} on the Oops! table"),
    LineTemplate("bile_dodged", "=> [PC:{hero}|STAMINA {stamina}]"),
    LineTemplate("foe_held", "", {"turns": 0}),
    LineTemplate("foe_held", "=> [N:{foe}|status:{hold}]"),
    LineTemplate("foe_freed", "=> [N:{foe}|status:free]"),
    LineTemplate("foe_fell", "=> [N:{foe}|status:dead]", {"dead": True}),
    LineTemplate("foe_fell", "=> [N:{foe}|status:knocked out]"),
    LineTemplate("foe_overcome", "=> [N:{foe}|status:left behind]", {"how": "passed"}),
    LineTemplate("foe_overcome", "=> [N:{foe}|status:{how}]"),
    LineTemplate("foe_robbed", "=> Coins {coins:+} [N:{foe}|robbed]", {"weapon": ""}),
    LineTemplate("foe_robbed", "=> Coins {coins:+} [N:{foe}|robbed|disarmed]"),
    LineTemplate("leader_yielded", "=> [N:{foe}|status:beaten]"),
    LineTemplate("hero_fell", "=> [PC:{hero}|status:dead]", {"dead": True}),
    LineTemplate("hero_fell", "=> [PC:{hero}|status:knocked out]"),
    LineTemplate("hero_woke", "=> [PC:{hero}|status:awake|STAMINA 1]"),
    LineTemplate("hero_advanced", "=> [PC:{hero}|xp {xp}] {gain}"),
)


def _rolls(event: Facts, sums: bool) -> list[str]:
    if event["type"] in ("hero_attacked", "foe_attacked"):
        return _blow(event, sums)
    if sums and isinstance(event.get("roll"), dict):
        label = event.get("tag") or event["type"].partition("_")[0]
        return [_test(capital(words(label)), event["roll"], "Success", "Fail")]
    return []


def _test(label: str, roll: Facts, passed: str, failed: str) -> str:
    advantages = ", ".join(name(each).replace(",", "") for each in roll["advantages"])
    helps = f" +[{advantages}]" if advantages else ""
    dice = "2d6" if roll["dropped"] is None else "3d6kh2"
    rolled = f"{dice}={words(roll['total'])} vs {words(roll['target'])}"
    verdict = passed if roll["passed"] else failed
    return f"d: {label}{helps} {rolled if roll['dice'] else '(no roll)'} -> {verdict}"


def _blow(event: Facts, sums: bool) -> list[str]:
    hero, foe, by_hero = name(event["hero"]), name(event["foe"]), event["type"] == "hero_attacked"
    label = f"{hero} attacks {foe}" if by_hero else f"{capital(foe)} attacks {hero}"
    hurt = f"N:{foe}" if by_hero == event["roll"]["passed"] else f"PC:{hero}"
    left = "" if event["fells"] else f" [{hurt}|STAMINA {words(event['stamina'])}]"
    harm = f"=> {words(event['damage'])} damage{left}"
    return [
        _test(label, event["roll"], "Hit", "Miss") if sums else "",
        harm if event["damage"] else "",
    ]


@dataclass
class StaminaTracker(FightTracker):
    """Charts each fighter's STAMINA."""

    measure = "STAMINA"
    heroes_lead: bool = True
    acted: set[FighterKey] = field(default_factory=set)  # in this round
    spectral: set[FighterKey] = field(default_factory=set)  # foes with no STAMINA to show

    def read_event(self, event: Facts) -> None:
        match event["type"]:
            case "initiative_taken":
                self.heroes_lead = event["heroes_lead"]
            case "hero_attacked" | "foe_attacked":
                by_hero = event["type"] == "hero_attacked"
                self._act(self.key_in(event, "hero" if by_hero else "foe"))
                on_hero = by_hero != event["roll"]["passed"]
                hurt = self.key_in(event, "hero" if on_hero else "foe")
                self._change(hurt, event["stamina"], -event["damage"])
            case "hero_waited" | "aid_tried" | "flight_tried" | "stunt_tried":
                self._act(self.key_in(event, "hero"))
            case "provision_eaten":
                self._heroes_act()
                self._change(self.key_in(event, "hero"), event["stamina"], event["gained"])
            case "spell_paid_for":
                self._heroes_act()
                self._change(self.key_in(event, "hero"), event["stamina"], -event["cost"])
            case "bile_dodged":
                self._change(self.key_in(event, "hero"), event["stamina"], -event["damage"])
            case "stomach_rumbled":
                self._change(self.key_in(event, "hero"), event["stamina"], -event["lost"])
            case "spell_worked" if event["healed"]:
                if (ally := self.key_in(event, "ally")) in self.fighters:
                    self._change(ally, self.fighter(ally).now + event["healed"], event["healed"])
            case "leader_yielded":
                self._change(self.key_in(event, "foe"), 0, 0)

    def _heroes_act(self) -> None:
        """Count an action of the heroes' side, for an event that does not say whose it was."""
        self._act(FighterKey(True, ""), once=False)

    def _act(self, who: FighterKey, once: bool = True) -> None:
        """Count an action. A round ends when somebody acts again, or the leading side does."""
        answered = any(each.is_hero != self.heroes_lead for each in self.acted)
        again = once and who in self.acted
        if not self.round or again or (answered and who.is_hero == self.heroes_lead):
            self.round, self.acted = self.round + 1, set()
        self.acted.add(who)
        self.rounds = self.round

    def _change(self, who: FighterKey, now: int, by: int) -> None:
        if who not in self.spectral:
            fighter = self.fighter(who, now - by)
            self.rounds = self.round = max(1, self.round)
            fighter.put(self.round, now)
            fighter.out = (fighter.out or self.round) if now <= 0 else None

    def read_state(self, party: FableParty) -> None:
        if party.fight is None:
            return
        self.foes = [one_line(foe.name) for foe in party.fight.foes]
        for is_hero, side in ((True, party.heroes), (False, party.fight.foes)):
            for each in side:
                who = self.key(is_hero, each.name, party.id_of(each))
                if each.standing or who in self.fighters:
                    self.put_from_state(who, each.stamina.current, start=each.stamina.current)
        wraiths = [foe for foe in party.fight.foes if foe.has(Trait.SPECTRAL)]
        self.spectral = {self.key(False, foe.name, party.id_of(foe)) for foe in wraiths}
        for who in self.spectral:
            self.fighters.pop(who, None)
        if party.fight.round != self.round:
            self.round, self.acted = min(party.fight.round, self.round + 1), set()


NOTATION = Notation(
    _TEMPLATES,
    _rolls,
    StaminaTracker,
    menu_events=("stall_visited", "creditor_met"),
    creation_events=("hero_made",),
    story_options=("light", "arrow", "bait-magpie", "bait-greedy"),
)
