"""Internal. A template and a card turned into one drawn side; boards and booklets."""
