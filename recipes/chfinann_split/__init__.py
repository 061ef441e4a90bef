"""The ChFinAnn documents that the bundled equity models were trained and tuned on, as lists of ids."""
