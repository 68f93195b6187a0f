"""The RSDD-style cohort: tagging, selection, matching and splits."""
