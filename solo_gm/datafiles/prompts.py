"""The prompts for a language model, from oracles/prompts."""

from functools import cache

from pydantic import RootModel

from solo_gm.datafiles.loading import Strict, built_in, parse, validate

Messages = list[dict[str, str]]
_FILE = "prompts.toml"


class Prompt(Strict):
    role: str
    examples: list[tuple[str, str]] = []
    cues: dict[str, str] = {}  # sentences from which a request is put together
    claims: dict[str, str] = {}  # words by kind, which a reply may use only if the facts do

    def messages(self, asked: str) -> Messages:
        """The chat messages to send: the role, the examples and then the question."""
        turns = [
            {"role": role, "content": text}
            for example in self.examples
            for role, text in zip(("user", "assistant"), example, strict=True)
        ]
        start = {"role": "system", "content": self.role}
        return [start, *turns, {"role": "user", "content": asked}]


class _Prompts(RootModel[dict[str, Prompt]]):
    pass


@cache
def prompts() -> dict[str, Prompt]:
    text = built_in("solo_gm.oracles.prompts")[_FILE]
    return validate(_Prompts, parse(text, _FILE), _FILE).root
