"""Internal. People, animals, icons and photos, turned into drawings."""
