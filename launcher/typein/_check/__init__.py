"""Holding a game to the contract."""
