"""Each engine answers questions about the typed tree, and all give it the same meaning."""
