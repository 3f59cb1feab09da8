"""Each rulebook's map, factions and holdings."""
