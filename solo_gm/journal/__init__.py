"""One SQLite file a campaign."""
