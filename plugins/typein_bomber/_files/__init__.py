"""The files of other Minesweepers. Each is imported only when a file is opened."""
