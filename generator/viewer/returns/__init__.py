"""Where the lines of a return come from, read from the keys alone."""
