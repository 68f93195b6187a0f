"""Reddit dumps to Parquet."""
