"""Reading a line as the answer to a question or a ruling."""
