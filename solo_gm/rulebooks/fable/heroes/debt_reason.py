"""Fitting the player's reason for a debt into the GM's sentences."""

import re

from solo_gm.rulebooks.fable.messages import say

_JOINED = re.compile(r"(for|because|after|from|over|to) ", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(i|me|my|mine|we|us|our)\b", re.IGNORECASE)
_CLAUSE = re.compile(r"\b(he|she|it|they|there|is|are|was|were|has|had|got|went|lost|\w+ed)\b")


def as_a_reason(text: str) -> str:
    """Words that can follow "you owe ten coins,". What may be a sentence is quoted whole."""
    text = text.rstrip(".")
    if not _FIRST_PERSON.search(text):
        if _JOINED.match(text):
            return text[0].lower() + text[1:]
        if not text[:1].isupper() and not _CLAUSE.search(text):
            return f"for {text}"
    return say("heroes.quoted_reason", reason=text)
