"""Why a claim fails, why a step is open, and what to write instead."""
