"""The Thinc side: registered architectures, Docs to arrays and back, and the PyTorch shim."""
