"""Extra training documents that take the equity models beyond ChFinAnn's one style and subject."""
