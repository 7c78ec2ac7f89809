"""Claims to start from: one for each passage of a lesson that is not tied."""
