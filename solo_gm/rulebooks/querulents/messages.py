"""The GM's sentences for this rulebook, from oracles/messages/querulents/."""

from solo_gm.rulebooks.data import messages

say = messages("querulents")
