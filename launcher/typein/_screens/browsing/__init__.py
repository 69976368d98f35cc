"""The gallery, and the lists that lead from it."""
