"""Reading a question for the oracle, and finding out whether the game has answered it."""
