"""Training and applying user models."""
