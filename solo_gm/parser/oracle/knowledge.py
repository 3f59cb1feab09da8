"""Deciding whether the game has answered a question, may have, or leaves it to the dice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from solo_gm.core.actions import EarlierRoll, OracleFinding
from solo_gm.core.entities import EntityKind
from solo_gm.core.words import tokens
from solo_gm.datafiles.messages import say
from solo_gm.engine.adventure.shown import AdventureText, TextPassage, TextSource, adventure_text
from solo_gm.engine.open_table import script
from solo_gm.engine.outings import starting
from solo_gm.engine.player_tools import oracle
from solo_gm.engine.player_tools.subjects import Subject, Whereabouts, subjects
from solo_gm.engine.stage import Stage
from solo_gm.engine.state import Outing
from solo_gm.parser.oracle import from_rolls, from_state, from_text
from solo_gm.parser.oracle.claims import HAVE, PRONOUNS, YOU, Claim
from solo_gm.parser.oracle.from_state import finding, key_for
from solo_gm.parser.oracle.words import scale_of, terms_in, written
from solo_gm.scenario.tags import NATURES, Manner

Settled = OracleFinding | EarlierRoll | None
_SEXES = {"he": "mr sir lord man king", "she": "mrs miss ms lady woman queen nan"}


class Knowledge:
    """All that the oracle consults, at one moment of the game."""

    def __init__(self, stage: Stage, screen: Sequence[str] = ()) -> None:
        self.screen = screen
        self.stage, self.place = stage, oracle.place(stage)
        self.scene = stage.adventure.scene if self.place else ""
        self.rolls = stage.game.world.oracle_rolls
        self.subjects = subjects(stage)
        # Those who are here come first, so that "Pell" is the one in the room.
        people = sorted(
            (each for each in self.subjects if each.entity.alive),
            key=lambda each: each.where is not Whereabouts.HERE,
        )
        self.names = [(each.entity.name, key_for(each, stage)) for each in people]

    @cached_property
    def text(self) -> AdventureText:
        text = adventure_text(self.stage, self.screen)
        return replace(text, shown=[*self._sheets(), *text.shown])

    def _sheets(self) -> Iterator[TextPassage]:
        display, party = self.stage.rules.display, self.stage.game.party
        for sheet in (*display.foe_sheets(party), *display.hero_sheets(party)):
            owner = next((name for name, _ in self.names if name in sheet.title), sheet.title)
            rows = [sheet.aside, *sheet.aside.split()[-1:]]  # which ends in a hero's class
            rows += [": ".join(row) for row in sheet.rows]
            yield from (TextPassage(row, TextSource.SHEET, owner=owner) for row in rows if row)

    def meant_by_pronoun(self, question: str) -> str:
        """The name of the only person here whom the question's "he" or "she" can mean."""
        said = {PRONOUNS[word] for word in tokens(question) if word in PRONOUNS}
        if len(said) != 1 or any(key[0] == "@" for key in self.claim(question, "").terms):
            return ""
        here = [
            each
            for each in self.subjects
            if each.where is Whereabouts.HERE
            if each.entity.kind in (EntityKind.PERSON, EntityKind.FOE)
        ]
        fitting = [each.entity.name for each in here if _pronoun(each) in ("", *said)]
        addressed = self.stage.adventure.talking is not None
        if addressed and here:
            return here[0].entity.name if _pronoun(here[0]) in ("", *said) else ""
        return fitting[0] if len(set(fitting)) == 1 else ""

    def claim(self, question: str, about: str) -> Claim:
        claim = from_rolls.claim_of(question, about, self.names)
        subject, _ = from_state.subject_of(claim, self.subjects, self.stage)
        # "The door" is another door in another place.
        fixture = subject and subject.entity.kind is EntityKind.THING
        return replace(claim, local=True) if fixture else claim

    def yes_or_no(self, question: str, about: str) -> Settled:
        claim = self.claim(question, about)
        if not claim.words:
            return None
        if known := from_state.answer(claim, self.subjects, self.stage) or self._removed(claim):
            if known.basis == "lacking" and not self._is_an_item(claim):
                # A scar on the sheet, or a gift in the story, is in no pack.
                given = (TextSource.SHEET, TextSource.OUTCOME)
                known = from_text.having_last_word(claim, self.text.shown, *given) or known
            return from_state.negated(known) if claim.negated else known
        shown, hearsay = self.text.shown, not self._pries(claim)
        return (
            from_text.follows(claim, shown, self.names, self.scene, hearsay)
            or from_rolls.yes_or_no(claim, self.rolls, self.place, self.names)
            or self._reason_not_to_roll(claim)
        )

    def _removed(self, claim: Claim) -> OracleFinding | None:
        """A no, if it asks whether something is here that the player has said is not."""
        own_scene = starting.current_outing(self.stage) is Outing.SCENE
        asked = set(claim.terms) - terms_in("here still")
        for name in script.absent(self.stage) if own_scene and asked else ():
            if asked <= terms_in(name):
                return finding(False, "shown", say("table.none_here", what=name))
        return None

    def open_ended(self, question: str, about: str, spark: str) -> Settled:
        claim = self.claim(question, about)
        return (
            from_state.answer(claim, self.subjects, self.stage)
            or from_rolls.spark(claim, spark, self.rolls, self.place, self.names)
            or self._reason_not_to_roll(claim)
        )

    def _is_an_item(self, claim: Claim) -> bool:
        """Whether its last word is for something that the pack would list, if it were there."""
        items, goods = self.stage.scenario.items.values(), self.stage.rules.resources.goods
        names = [*(f"{each.name} {each.aka}" for each in items), *goods.values()]
        return any(claim.terms[-1] in terms_in(name) for name in names)

    def _is_the_players_own(self, claim: Claim) -> bool:
        """Whether the claim names somebody whom the player added, or put in a vow.

        Once they have a part in the adventure, it may have settled things about them.
        """
        world = self.stage.game.world
        own = {key_for(each, self.stage) for each in self.subjects if each.tie == "own-person"}
        for vow in world.open_vows:
            own |= terms_in(" ".join(word for word in vow.text.split()[1:] if word.istitle()))
        cast = " ".join(self.stage.scenario.person_ids) if self.place else ""
        return any(not terms_in(key) <= terms_in(cast) for key in own.intersection(claim.terms))

    def _pries(self, claim: Claim) -> bool:
        prying = not terms_in(written().prying).isdisjoint(claim.terms)
        return prying and bool(self.place) and not self._is_the_players_own(claim)

    def _reason_not_to_roll(self, claim: Claim) -> OracleFinding | None:
        shown, unshown = self.text.shown, self.text.unshown
        if not claim.words:
            return None
        # A scene of the player's own hides nothing.
        own_scene = starting.current_outing(self.stage) is Outing.SCENE
        if self._pries(claim) and not own_scene:
            return finding(None, "veiled")
        if timed := from_state.clock(claim, self.stage):
            return timed
        own = self._is_the_players_own(claim)
        if self._is_untried(claim) and not own:
            return finding(None, "untried")
        if own_scene:
            return finding(None, "veiled") if self._is_in_the_rules(claim) else None
        here = [each.entity.name for each in self.subjects if each.where is Whereabouts.HERE]
        if name := from_text.worth_a_look(claim, unshown, here):
            return finding(None, "look", name)
        if (mentioned := from_text.mention(claim, shown, self.scene, own)) or own:
            return mentioned
        ours = claim.terms[0] == YOU and claim.words[-1].opens
        if told := from_text.introduction(claim, shown) or (
            from_text.having_last_word(claim, shown, TextSource.SHEET) if ours else None
        ):
            return told
        if claim.terms[0] in terms_in(written().fixtures) and not claim.words[-1].link:
            unshown = [each for each in unshown if each.scene == self.scene]
        seen = frozenset().union(*(terms_in(each.text) for each in shown))
        seen = seen.union(*(terms_in(each.entity.name) for each in self.subjects))
        unsure = (
            self._is_the_games_to_say(claim)
            or from_text.names_the_unseen(claim, unshown, seen)
            or from_text.may_be_settled(claim, unshown, self.scene)
        )
        return finding(None, "veiled") if unsure else None

    def _is_untried(self, claim: Claim) -> bool:
        """Whether it asks how something will go that the heroes have yet to try."""
        here = [each for each in self.subjects if each.where is Whereabouts.HERE]
        acting = {key_for(each, self.stage): each.entity.kind for each in here if each.entity.alive}
        fighters = {key for key, kind in acting.items() if kind is not EntityKind.PERSON}
        trying = claim.future or claim.opening in ("can", "could")
        return trying and claim.terms[0] in acting and not fighters.isdisjoint(claim.terms)

    def _is_in_the_rules(self, claim: Claim) -> bool:
        """Whether it asks about the rules, how the heroes will fare, or somebody's character."""
        lists, terms = written(), set(claim.terms)
        subject, rest = from_state.subject_of(claim, self.subjects, self.stage)
        kind = subject.entity.kind if subject and not claim.words[0].owner else None
        if terms & terms_in(lists.rules) or (YOU in terms and terms & terms_in(lists.outcomes)):
            return True
        character = terms_in(" ".join([lists.character, *Manner, *NATURES]))
        return kind is EntityKind.PERSON and not character.isdisjoint(e.term for e in rest[:1])

    def _is_the_games_to_say(self, claim: Claim) -> bool:
        """Whether it is a kind of question that the game settles, in whatever words."""
        subject, rest = from_state.subject_of(claim, self.subjects, self.stage)
        kind = subject.entity.kind if subject and not claim.words[0].owner else None
        if self._is_in_the_rules(claim):
            return True
        if claim.exists and self.stage.challenge:  # a bridge or a ladder would be a way past
            return True
        if claim.opening in ("is", "are", "am") and not (claim.future or claim.passive):
            # All of how the fighters and the things are, and of anybody here how they look.
            plain = any(scale and scale.plain for scale in (scale_of(each.term) for each in rest))
            present = subject is not None and subject.where is Whereabouts.HERE
            at_large = subject is not None and subject.tie == "foe"
            return kind not in (None, EntityKind.PERSON) or (present and plain) or at_large
        # What has happened, and what the adventure's people have done, is its plot.
        happened = claim.opening in ("has", "have", "did") and HAVE not in claim.terms
        vague = bool(self.place) and not {"anyone", "anything"}.isdisjoint(claim.terms[:2])
        return happened and (vague or kind in (EntityKind.PERSON, EntityKind.FOE, EntityKind.THING))


def _pronoun(subject: Subject) -> str:
    said = terms_in(f"{subject.entity.name} {subject.entity.aka}")
    by_name = (pronoun for pronoun, words in _SEXES.items() if said & terms_in(words))
    return subject.pronoun or next(by_name, "")
