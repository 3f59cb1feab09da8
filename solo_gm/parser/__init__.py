"""From a typed line to an action, or to a question back. It changes nothing."""
