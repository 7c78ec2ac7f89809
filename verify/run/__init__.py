"""Settings, discovery and scheduling: from paths to a report."""
