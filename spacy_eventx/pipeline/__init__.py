"""The pipes. Importing this package must stay cheap: torch loads when a pipe is made."""
