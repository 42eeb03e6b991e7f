"""What each of the viewer's pages shows, as values for its template."""
