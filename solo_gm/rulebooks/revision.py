"""The revision of the rules, which is stored with every turn."""

# Raise it whenever the same command could give other events or another state than it did: a change
# to a rulebook, the bidder, the driver or the generator. Wording, pieces and tables do not count.
REVISION = 2
