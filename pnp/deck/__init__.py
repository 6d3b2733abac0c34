"""Internal. Manifests, tables and translations, read into frozen decks and cards."""
