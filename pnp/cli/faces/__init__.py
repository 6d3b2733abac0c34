"""Internal. Faces in the terminal: the track and the prompt."""
