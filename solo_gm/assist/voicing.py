"""What a model may word afresh: a person's answer, the outcome of a plan, or the player's scene.

It is given the player's own sentence and what the player is about to be shown, and nothing else.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from solo_gm.assist.errors import Unusable
from solo_gm.assist.facts import Brief, fault_in
from solo_gm.assist.link import Ask
from solo_gm.assist.parts import Part
from solo_gm.assist.prose import cleaned_paragraphs
from solo_gm.campaign.campaign import Campaign
from solo_gm.core.events import Facts
from solo_gm.core.text import capital, paragraphs
from solo_gm.core.words import all_words_match, words_of
from solo_gm.datafiles.prompts import prompts
from solo_gm.engine import entities
from solo_gm.engine.people.model import Tone
from solo_gm.journal.journal import StoredTurn
from solo_gm.narration.lines import Kind, Line, sentences

LONGEST_SAID = 300
_OPTIONS = {"temperature": 0.5, "max_tokens": 120}
_SPEECH = re.compile(r'"([^"]+)"')
_LOOK_BACK = 4  # turns, for the line that a plan was made in


def of_turn(campaign: Campaign) -> Part | None:
    """The part of the latest turn that a model could word better than a table."""
    turn = campaign.head
    for event in turn.events:
        if event["type"] == "answered":
            return _answer(campaign, event)
        if event["type"] == "plan_settled":
            return _outcome(campaign, event)
        if event["type"] == "scene_framed":
            return _scene(campaign, event)
    return None


def word(
    prompt: str, asked: str, brief: Brief, ask: Ask, frame: tuple[str, str] = ("", "")
) -> list[str]:
    """Ask for a paragraph, and raise Unusable unless it is true to the brief.

    Speech is given a `frame` of the table's words, with the quotation marks.
    """
    prose = " ".join(cleaned_paragraphs(ask(prompts()[prompt].messages(asked), _OPTIONS)))
    if any(frame):
        prose = re.sub('["“”]', "'", prose.strip('"“” '))
    if fault := fault_in(prose, brief):
        raise Unusable(fault)
    return [prose.join(frame)]


def _from_tables(turn: StoredTurn) -> Iterator[int]:
    """Where the turn has story that is not the adventure's own."""
    own = {text for e in turn.events if e["type"] == "told" for text in paragraphs(e["text"])}
    return (at for at, n in enumerate(turn.lines) if n.kind is Kind.STORY and n.text not in own)


def _answer(campaign: Campaign, event: Facts) -> Part | None:
    """A person's answer to reword. None if an author wrote it, or it has the player's words."""
    turn, hero = campaign.head, campaign.now.stage.player.name
    prompt, rest = prompts()["voice"], turn.events[turn.events.index(event) :]
    facts = [each for each in rest if each["type"] == "fact_told"]
    reply = "remark" if event["reply"] in list(Tone) else event["reply"]
    at = next(_from_tables(turn), None)
    written = any(each["type"] in ("told", "companion_spoke") for each in rest)
    if at is None or written or any(each["kind"] == "hearsay" for each in facts):
        return None
    # The facts are told afresh, so as to have them without the table's lead-in.
    told = " ".join(n.text for n in campaign.now.narrator().narrate(facts) if n.kind is Kind.STORY)
    line, cue, speech = turn.lines[at], prompt.cues.get(reply, ""), " ".join(_SPEECH.findall(told))
    if not (cue or speech):
        return None
    details = [str(each[key]) for each in facts for key in ("detail", "other")]
    points = [each for each in details if each and all_words_match(words_of(each), speech)]
    mood = ["friendly" if event["attitude"] > 0 else "unfriendly"] if event["attitude"] else []
    who = ", ".join([event["who"], event["manner"], *(prompt.cues[each] for each in mood)])
    said = (turn.typed or turn.command)[:LONGEST_SAID]
    denies, answer = reply in ("unknown", "refuses"), f"{cue} {speech}".strip()
    answer = f'"{answer}"' if speech or denies else answer  # or else it is a stage direction
    labels = [event["who"], event["about"], hero, *(each for each in points if each[:1].isupper())]
    kinds = " ".join(each["kind"] for each in facts)
    brief = Brief(speech, said, labels, points, prompt.claims, kinds, denies, reply == "remark")
    asked = f"You: {who}\nPlayer: {said}\nAnswer: {answer}"
    before = f'{capital(event["who"])} {"say" if event["many"] else "says"}, "'
    aside = " ".join(['"', *_after_the_speech(line)])
    return Part("voice", partial(word, "voice", asked, brief, frame=(before, aside)), [line], at)


def _after_the_speech(line: Line) -> list[str]:
    """The sentences that follow the last that has speech in it, such as a hint."""
    told = sentences([line])[::-1]
    return list(takewhile(lambda each: '"' not in each, told))[::-1] if '"' in line.text else []


def _outcome(campaign: Campaign, event: Facts) -> Part | None:
    """The attempt, in the terms of the player's own sentence. What follows is the table's."""
    turn, prompt = campaign.head, prompts()["outcome"]
    ruled = (e for e in campaign.recent(_LOOK_BACK) if "plan_ruled" in _types(e.events))
    plan, at = next(ruled, None), next(_from_tables(turn), None)
    if event["authored"] or event["fighting"] or at is None or not (plan and plan.caption.own):
        return None
    said, passed = plan.caption.text[:LONGEST_SAID], event["passed"]
    result = prompt.cues["passed" if passed else "failed"]
    against = f"Against: {event['target']}\n" if event["target"] else ""
    stage = campaign.now.stage
    here = [word for each in entities.here(stage) for word in words_of(each.name)]
    labels = [event["target"], event["means"], stage.player.name, *words_of(event["means"]), *here]
    claims = prompts()["voice"].claims | prompt.claims
    brief = Brief("", said, labels, (), claims, result, denies=not passed, most_new=14)
    write = partial(word, "outcome", f"Plan: {said}\n{against}Result: {result}", brief)
    replaced = [turn.lines[at]] if _has_a_line_to_itself(campaign, event) else []
    return Part("outcome", write, replaced, at)


def _scene(campaign: Campaign, event: Facts) -> Part:
    """A description, ahead of whatever the GM has made of the scene. What was framed is fact."""
    lines, framed, stage = campaign.head.lines, event["text"], campaign.now.stage
    heading = max((at for at, line in enumerate(lines) if line.kind is Kind.HEADING), default=-1)
    sums = takewhile(lambda line: line.kind in (Kind.SUMS, Kind.WHY), lines[heading + 1 :])
    brief = Brief(framed, "", [stage.player.name], (), prompts()["voice"].claims, most_new=28)
    write = partial(word, "setting", f"Scene: {framed}", brief)
    return Part("description", write, [], heading + 1 + len(list(sums)))


def _types(events: list[Facts]) -> set[str]:
    return {each["type"] for each in events}


def _has_a_line_to_itself(campaign: Campaign, event: Facts) -> bool:
    """Whether no other event shares its paragraph, which could then be replaced with no loss."""
    events = campaign.head.events
    at, narrator = events.index(event), campaign.now.narrator()
    others = [
        each
        for side in (events[at + 1 :], events[:at][::-1])
        for each in takewhile(lambda e: e["type"] not in ("told", "scene_entered"), side)
    ]
    narrator.decks = {}  # so that no line is resting
    return not any(line.kind is Kind.STORY for line in narrator.narrate(others))
