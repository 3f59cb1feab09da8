"""An open campaign: its position, its stored content, replay and verifying."""
