"""Keys, colours and pixel art, as they are written in files."""
