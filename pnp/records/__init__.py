"""Internal. The SQLite event log: the one place where a move is checked and stored."""
