"""How fights would go: in a word for the menu, and exactly for `odds`."""

from solo_gm.core.errors import Refusal
from solo_gm.core.fuzzy import did_you_mean
from solo_gm.core.questions import Panel
from solo_gm.core.text import bare, capital, excerpt, percent
from solo_gm.core.words import all_words_match, words_of
from solo_gm.rulebooks.fable.advantage import prepared
from solo_gm.rulebooks.fable.combat import encounters, turn_order
from solo_gm.rulebooks.fable.combat.bestiary import BESTIARY, foes_of
from solo_gm.rulebooks.fable.combat.foes import Foe
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.odds import danger, duel
from solo_gm.rulebooks.fable.odds.danger import Danger
from solo_gm.rulebooks.fable.party import FableFight, FableParty
from solo_gm.rulebooks.terms import Encounter


def rate_encounter(party: FableParty, encounter: Encounter) -> str:
    """Rate a coming fight for the menu, as "an easy" to "a deadly". "" if it has no foes."""
    if encounter.grade:
        # It is built for heroes at full STAMINA, and is that much worse for the hurt.
        share, usual = encounters.GRADES[encounter.grade]
        full = sum(hero.stamina.initial for hero in party.living)
        now = sum(hero.stamina.current for hero in party.living)
        return max(usual, danger.of_share(share * full / max(1, now)), key=list(Danger).index)
    if not encounter.opponents:
        return ""
    return danger.rate(party, FableFight(foes_of(encounter.opponents), True, encounter.advantages))


def duels(party: FableParty, named: str) -> Panel | None:
    """The panel for `odds`: the acting hero's chance in a duel with each foe named or present."""
    fight = party.fight
    hero = turn_order.acting_hero(party, fight) if fight else party.lead
    foes = [
        f for f in (fight.present_foes if fight else []) if all_words_match(words_of(named), f.name)
    ]
    advantages = prepared(party, fight.advantages) if fight and foes else ()
    if named and not foes:
        foes = [
            Foe.of(k, each)
            for k, each in BESTIARY.items()
            if all_words_match(words_of(named), each.name)
        ]
        if not foes:
            raise Refusal(
                say(
                    "combat.no_such_foe",
                    foe=excerpt(named),
                    suggestion=did_you_mean(named, BESTIARY),
                )
            )
    if not foes or not hero.standing:
        return None
    rows = []
    for foe in foes:
        solved = duel.solve(hero, foe, advantages)
        first, second = percent(solved.hero_first, 1), percent(solved.foe_first, 1)
        rows.append(
            [
                capital(bare(foe.name)),
                say("combat.striking_first", chance=first),
                say("combat.striking_second", chance=second),
            ]
        )
    return Panel(say("combat.duel_title", hero=hero.name), say("combat.duel_terms"), rows)
