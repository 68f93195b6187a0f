"""What turns a declared command into a Prefect flow, and runs it."""
