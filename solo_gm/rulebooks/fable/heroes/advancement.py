"""Experience Points, and what they buy."""

from collections.abc import Sequence
from functools import partial

from solo_gm.core.actions import Action, Share
from solo_gm.core.errors import Refusal
from solo_gm.core.events import Turn
from solo_gm.core.offers import choice
from solo_gm.core.questions import FreeAnswer, Question
from solo_gm.rulebooks.fable.combat.foes import Foe
from solo_gm.rulebooks.fable.heroes import prizes, skills
from solo_gm.rulebooks.fable.heroes.hero import MAGIC, FableHero
from solo_gm.rulebooks.fable.heroes.weapons import PRESTIGIOUS, name_of
from solo_gm.rulebooks.fable.messages import say
from solo_gm.rulebooks.fable.party import FableParty, HeroQuestion
from solo_gm.rulebooks.fable.town.events import HeroAdvanced, XpAwarded

NEW_SKILL = 2


def best(party: FableParty, foes: Sequence[Foe], method: str, turn: Turn) -> None:
    """Award xp for beaten foes.

    1 xp for a lesser foe and 2 for an equal or better. HOUSE: none for one's own spellcrab.
    """
    highest = max(hero.skill for hero in party.living)
    award(party, sum(1 + (f.skill >= highest) for f in foes if not f.summoned), method, turn)


def award(party: FableParty, amount: int, method: str, turn: Turn) -> None:
    """Give each living hero the whole amount of xp, if that way of earning it is on."""
    if amount and party.settings[f"xp {method}"] == "on":
        for hero in party.living:
            hero.xp = max(0, hero.xp + amount)
        turn.log(XpAwarded(method, amount, party.lead.xp, party.lead.xp_threshold))


def due(party: FableParty) -> FableHero | None:
    return next((hero for hero in party.living if hero.xp > hero.xp_threshold), None)


def question(party: FableParty, hero: FableHero) -> Question:
    """Asks what a hero who is past the xp threshold gains."""
    items = [key for key in PRESTIGIOUS if prizes.lacking([hero], key)]
    back = choice("back", partial(_ask, party, None), "something else", aka="back")
    if party.unanswered == [HeroQuestion.PRESTIGIOUS_ITEM]:
        offers = [
            choice(key, partial(_item, party, hero, key), name_of(key), note=PRESTIGIOUS[key])
            for key in items
        ]
        return Question([*offers, back], say("heroes.which_item"))
    if party.unanswered == [HeroQuestion.NEW_SKILL]:
        known = [skill.suits for skill in hero.special_skills.values()]
        tags = [tag for tag in (MAGIC, *skills.TAGS) if tag not in (*known, *hero.special_skills)]
        offers = [
            choice(tag, partial(_skill, party, hero, Share(tag, NEW_SKILL, tag)), row=str(at // 4))
            for at, tag in enumerate(tags)
        ]
        free = FreeAnswer("choose", partial(_own_skill, party, hero), skills.ONE_SKILL)
        return Question([*offers, back], say("heroes.which_skill"), free=free)
    scores = {"SKILL": hero.skill, "STAMINA": hero.stamina.initial, "LUCK": hero.luck.initial}
    offers = [
        choice(
            name,
            partial(_raise, party, hero, name),
            verb="raise",
            note=say("heroes.raise_note", rank=now + 1),
        )
        for name, now in scores.items()
    ]
    if items:
        ask = partial(_ask, party, HeroQuestion.PRESTIGIOUS_ITEM)
        offers.append(choice("item", ask, "a prestigious item"))
    ask = partial(_ask, party, HeroQuestion.NEW_SKILL)
    offers.append(
        choice(
            "skill", ask, "a new Special Skill", note=say("heroes.new_skill_note", rank=NEW_SKILL)
        )
    )
    prompt = say("heroes.spend_xp", hero=hero.name, xp=hero.xp, threshold=hero.xp_threshold)
    return Question(offers, prompt, busy=say("heroes.spend_xp_first"))


def _ask(party: FableParty, detail: HeroQuestion | None, turn: Turn) -> None:
    party.unanswered = [detail] if detail else []


def _pay(party: FableParty, hero: FableHero, choice: str, gain: str, turn: Turn) -> None:
    """Take the xp for an Advancement. HOUSE: the threshold is spent, and the rest kept."""
    party.unanswered = []
    hero.xp -= hero.xp_threshold
    turn.log(HeroAdvanced(hero, choice, gain, hero.xp))


def _raise(party: FableParty, hero: FableHero, score: str, turn: Turn) -> None:
    _pay(party, hero, score, f"+1 {score}", turn)
    if score == "SKILL":
        hero.skill += 1
    else:
        (hero.luck if score == "LUCK" else hero.stamina).improve()


def _item(party: FableParty, hero: FableHero, key: str, turn: Turn) -> None:
    _pay(party, hero, "item", f"the {name_of(key)}", turn)
    prizes.give([hero], key, turn)


def _own_skill(party: FableParty, hero: FableHero, action: Action, turn: Turn) -> None:
    new = skills.shares_in(action, NEW_SKILL)
    if len(new) > 1 or new[0].name in hero.special_skills:
        raise Refusal(say("heroes.one_new_skill"))
    _skill(party, hero, new[0], turn)


def _skill(party: FableParty, hero: FableHero, new: Share, turn: Turn) -> None:
    _pay(party, hero, "skill", f"{new.name.capitalize()} {NEW_SKILL}", turn)
    hero.special_skills |= skills.learned([new])
