"""Internal. The rules of Faces, as pure functions of a state and an event."""

# The usual Finish. It is here so that `pnp --help` can name it without importing the rules.
TRACK = 25
