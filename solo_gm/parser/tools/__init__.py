"""Reading the commands for the player's tools: notes, rolls, the oracle and overrides."""

VERBS = ("ask", "note", "roll", "draw", "shuffle", "set", "add", "forget", "remove")
