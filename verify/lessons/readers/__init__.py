"""One reader for each format. Each writes to a `Builder`, so all yield the same document."""
