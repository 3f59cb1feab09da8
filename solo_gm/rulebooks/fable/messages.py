"""The GM's sentences for this rulebook, from oracles/messages/fable/."""

from solo_gm.rulebooks.data import messages

say = messages("fable")
