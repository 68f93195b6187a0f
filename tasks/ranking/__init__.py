"""Rank a pool of sentences against a questionnaire, and evaluate the ranking."""
