"""The rules of the game: boards, dice, and where each roll leads."""
