"""Playing with a friend elsewhere: inviting, joining, and the shared round."""
