"""Which sentences and tables of a lesson its claims answer for."""
