"""The one reader of the tables that users bring, whatever their format and their columns' names."""
