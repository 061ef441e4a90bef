"""The registered architectures."""
