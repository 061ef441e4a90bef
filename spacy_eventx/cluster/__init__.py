"""Long extraction jobs: batches run in this process or on Dask workers, and an interrupted job resumes."""
