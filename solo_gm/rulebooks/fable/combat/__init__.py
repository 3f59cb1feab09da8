"""Fights: foes, attacks, the order of turns and the player's menu."""
