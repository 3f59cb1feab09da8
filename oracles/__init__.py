"""Every table and line of narration, as TOML."""
