"""Formulas that fit a table. Each is only a guess: the caller tests it, or has it proved.

rules.guesses   a value for each point          -> formulas that give exactly those
choices.fit     some allowed values for each    -> a formula that gives one of them
choices.cover   some allowed values for each    -> formulas, one of which gives one of them
"""
