"""Values that a pipeline has joined, split or arranged in its own way."""
