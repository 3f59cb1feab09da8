"""Things and their state: what is carried, taken, burnt, tied and bought."""
