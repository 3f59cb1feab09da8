"""Running an adventure: its scenes, deeds, fights, outcomes and pacing."""
