"""Internal. What `pnp score` and `pnp case` share: options, common commands and the prompt."""
