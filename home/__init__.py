"""The pages that draw on every game: the home page, and what a game earned."""
