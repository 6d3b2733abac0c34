"""Internal. The rules of Faces, as pure functions of a state and an event."""
