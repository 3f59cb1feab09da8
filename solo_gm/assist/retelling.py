"""Asking for a passage in other words, and dropping a reply that is not true to it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from solo_gm.assist import passages
from solo_gm.assist.errors import Unusable
from solo_gm.assist.link import Ask
from solo_gm.assist.names import names
from solo_gm.assist.numbers import numbers
from solo_gm.assist.parts import Part
from solo_gm.assist.passages import ShownPassage
from solo_gm.assist.prose import NEGATIVES, cleaned_paragraphs, fault_of_form, long_stems
from solo_gm.campaign.campaign import Campaign
from solo_gm.core.words import tokens, words_of
from solo_gm.datafiles.prompts import prompts
from solo_gm.engine import entities
from solo_gm.parser.names import Nameable, nameable

JOB = "retelling"
TEMPERATURE = 0.4
LEAST_KEPT = 0.6  # of the passage's longer words, since any of them may be a clue
MOST_NEW = 0.45  # of the reply's


def of_reply(campaign: Campaign, recap: bool) -> Part | None:
    """The recap, or the latest turn's description of a place or its speech, to be retold."""
    now = campaign.now
    passage = passages.of_recap(now) if recap else passages.of_turn(campaign.head, now)
    if passage is None:
        return None
    write = partial(retell, passage, nameable(entities.here(now.stage)))
    return Part(JOB, write, passage.lines, None if recap else passage.start)


def retell(passage: ShownPassage, here: Sequence[Nameable], ask: Ask) -> list[str]:
    """Ask the model to retell a passage. Returns paragraphs, or raises Unusable.

    `here` is only used to check the reply, and is not sent.
    """
    speaker = f"Speaker: {passage.speaker}\n" if passage.speaker else ""
    messages = prompts()[passage.prompt].messages(f"{speaker}Passage:\n{passage.text}")
    options = {"temperature": TEMPERATURE, "max_tokens": 60 + len(passage.text) // 2}
    paragraphs = cleaned_paragraphs(ask(messages, options))
    if fault := fault_in("\n".join(paragraphs), passage, here):
        raise Unusable(fault)
    return paragraphs


def fault_in(prose: str, passage: ShownPassage, here: Sequence[Nameable] = ()) -> str:
    """Why the prose cannot replace the passage, or "" if it can."""
    told = passage.text
    if fault := fault_of_form(prose, told, 80 + 2 * len(told)):
        return fault
    if numbers(prose) != numbers(told):
        return "changed a number"
    if _changes_a_name(prose, passage, here):
        return "changed a name"
    if NEGATIVES.isdisjoint(tokens(prose)) != NEGATIVES.isdisjoint(tokens(told)):
        return "changed a yes or a no"
    old, new = long_stems(told), long_stems(prose)
    if len(old & new) < LEAST_KEPT * len(old) or _skips_a_line(passage, new):
        return "left too much out"
    return "made too much up" if len(new - old) > MOST_NEW * len(new) else ""


def _changes_a_name(prose: str, passage: ShownPassage, here: Sequence[Nameable]) -> bool:
    """Whether the prose adds or loses a name. "Gnoll" is the name of "the gnoll"."""
    old, new = set(tokens(passage.text)), set(tokens(prose))
    beings = [each for each in here if each.alive]
    known = {w for each in beings if not each.name.islower() for w in words_of(each.name)}
    known |= names(passage.text, known)
    creatures = {word for each in beings for word in each.head}
    given = old | set(tokens(passage.speaker))
    lost = (names(passage.text, known) | (creatures & old)) - new
    return bool(lost or (names(prose, known) | (creatures & new)) - given)


def _skips_a_line(passage: ShownPassage, kept: set[str]) -> bool:
    """Whether some paragraph has lost all the words that only it had."""
    each = [long_stems(paragraph) for paragraph in passage.paragraphs]
    uses = Counter(key for stems in each for key in stems)
    own = ({key for key in stems if uses[key] == 1} for stems in each)
    return any(stems and kept.isdisjoint(stems) for stems in own)
