"""From a corpus to findings: who describes which symptom, and how groups differ."""
