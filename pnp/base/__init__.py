"""Internal. What every layer needs: errors, limits, lengths, the user's folders, the cache."""
