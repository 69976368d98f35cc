"""Finding plugins and loading their games."""
