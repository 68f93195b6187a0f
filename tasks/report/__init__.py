"""The report: one self-contained page of the published results."""
