"""Finding more games, in catalogues."""
