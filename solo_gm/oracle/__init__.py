"""Tables, the wording of events, and the yes/no oracle."""
