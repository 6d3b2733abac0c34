"""Internal. Face Crime in the terminal: typed entries, the screen, and the guided prompt."""
