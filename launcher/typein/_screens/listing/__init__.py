"""The listing, in which a player changes a game's config and rules, and runs them."""
