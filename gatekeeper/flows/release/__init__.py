"""Shipping only what was certified: promotions, and certificates in a registry."""
