"""What the GM says about play: refusals, prompts, notes and advice."""
