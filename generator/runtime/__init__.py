"""Worker processes, clusters, a user's code, and writing files whole."""
