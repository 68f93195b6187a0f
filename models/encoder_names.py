"""Names that can be imported without the seconds that torch takes."""

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
