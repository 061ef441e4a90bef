"""What `spacy train` needs beside the pipes."""
