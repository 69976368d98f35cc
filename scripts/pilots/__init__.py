"""Hands and eyes for the launcher, which the tests and the scripts share."""
