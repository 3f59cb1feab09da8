"""Town: the market, the inn and the debt."""
