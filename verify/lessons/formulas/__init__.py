"""Formulas read from a lesson, which take the place of a claim's parameters.

tokens       TeX or plain text -> tokens, with one spelling for each symbol
parser       tokens -> a tree of notation; refuses what could be read in two ways
translation  that tree -> an expression of the claim language, which reports show
reading      types the expression as any other, and puts it in the claim
"""

from verify.lessons.formulas.reading import Substituted, Written, substitute

__all__ = ["Substituted", "Written", "substitute"]
