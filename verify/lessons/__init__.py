"""Lessons: their words, tables, claim blocks and coverage."""
