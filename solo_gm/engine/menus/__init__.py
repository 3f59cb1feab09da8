"""What the player is offered outside a fight."""
