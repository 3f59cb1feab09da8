"""The other heroes of the party as people: what they say, think and want."""
