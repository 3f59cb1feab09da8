"""Reading what is said to a person: to whom, and whether it is a question or a request."""
