"""The default user model: a cheap screen picks the few sentences of each user that are worth encoding."""
