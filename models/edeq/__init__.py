"""Models that fill in the Eating Disorder Examination Questionnaire from a user's writings."""
