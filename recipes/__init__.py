"""Corpus-specific commands, run as `python -m recipes.<name>`. The package never imports them."""
