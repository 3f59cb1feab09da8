"""The tastes, pasts and troubles of companions."""
