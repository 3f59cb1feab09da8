"""Fights: bids, the reveal, specials and Take Outs."""
