"""Playing a line, going back, and replaying: what every front end calls."""
