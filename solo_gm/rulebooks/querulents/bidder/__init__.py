"""Named rules that bid for the DM and for companions."""
