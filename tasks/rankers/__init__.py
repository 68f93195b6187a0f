"""Training symptom rankers, comparing their runs, and collecting judgments for them."""
