"""Many topics from one file: reading it, running them here or on workers, and the index."""
