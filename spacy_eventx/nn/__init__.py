"""Plain PyTorch, with no spaCy: the shared encoder, then one folder a paper."""
