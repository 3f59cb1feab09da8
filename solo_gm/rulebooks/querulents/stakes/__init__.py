"""What there is to win and lose: aims, ground, glory and knacks. All of it is HOUSE."""
