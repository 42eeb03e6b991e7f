"""A page in reading order: its headings, paragraphs, captioned boxes and tables."""
