"""Questions about changing a game: every jump that could be added, and best play with cards."""
