"""Reading what people write, and writing it back safely."""
