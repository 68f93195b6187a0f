"""Training symptom rankers."""
