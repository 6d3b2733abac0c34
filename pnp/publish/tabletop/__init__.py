"""A deck as a table in Tabletop Simulator, in the game's own save format."""
