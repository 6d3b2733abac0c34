"""Internal. Faces in the records: reading entries, telling them, and viewing a game."""
