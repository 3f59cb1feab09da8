"""The player's own plans under Quarrel + Fable. All of it is HOUSE."""

from collections.abc import Collection

from solo_gm.core.offers import Cost
from solo_gm.rulebooks.fable.combat import stunts
from solo_gm.rulebooks.fable.magic.spells import SpellName
from solo_gm.rulebooks.fable.party import FableParty
from solo_gm.rulebooks.protocol import PlanRules
from solo_gm.rulebooks.terms import PlanTerms

_TESTS = {
    **{"cut": "force", "burn": "tinker", "dash": "disengage", "distract": "bluff"},
    **{"disguise": "bluff", "lie": "bluff", "threaten": "intimidate", "bribe": "charm"},
    **{"know": "lore", "detour": "navigate"},
}
_APPROACHES = {
    **{test: test for test in ("charm", "climb", "force", "sneak", "swim", "tinker")},
    **{"bluff": "lie", "disengage": "dash", "intimidate": "threaten", "navigate": "detour"},
    **dict.fromkeys(("lore", "notice", "stonecunning"), "know"),
}


class FablePlans(PlanRules[FableParty]):
    terms = PlanTerms(
        edge="Advantage on your next Test",
        tests=_TESTS,
        approaches=_APPROACHES,
        money="coins",
        promise=Cost("coins", 2),
        counted=("coins", "provisions"),
        needs_means=True,
        has_store=True,
        rolls=True,
    )
    stunt = staticmethod(stunts.question)

    def give_edge(self, party: FableParty, hero: str, edge: str) -> None:
        party.named(hero).edge = edge

    def has_edge(self, party: FableParty) -> bool:
        return any(hero.edge for hero in party.living)

    def loss(self, stake: str, amount: str) -> str:
        if stake in ("stamina", "luck"):
            return f"{amount} {stake.upper()}"
        return f"{amount} {stake.removesuffix('s') if amount == '1' else stake}"

    def spells_for(self, kind: str, traits: Collection[str], to_get_past: bool) -> list[str]:
        alive, one = "alive" in traits, "many" not in traits
        in_sight = to_get_past and kind != "puzzle" and "sealed" not in traits
        fits = {
            SpellName.ZIP: in_sight and "wide" not in traits,  # twenty feet, to what can be seen
            SpellName.FLW: in_sight,
            SpellName.FLZ: alive and one and to_get_past,
            SpellName.NAP: alive and one and to_get_past and "mindless" not in traits,
            SpellName.NET: to_get_past and (alive or (kind == "gap" and "wide" not in traits)),
            SpellName.FOG: to_get_past and kind == "guard" and "sealed" not in traits,
            SpellName.USH: to_get_past and "sleepy" in traits,
            SpellName.EAT: "hungry" in traits,
            SpellName.WET: "burning" in traits,
        }
        return [spell.lower() for spell, fit in fits.items() if fit]
