"""The only maker of a `Theorem`. It knows no rule of any game.

These are all its rules. Each asks the engines itself, and seals what it has seen.

    evaluation.Evaluator.run   claim                     -> Example, Exhausted
    evaluation.example         claim, case               -> Example
    evaluation.by_one_case     claim, Exhausted          -> Certificate
    evaluation.by_coverage     claim, Exhausted          -> Certificate
    proofs.derive              claim, its lemmas         -> Certificate that assumes the lemmas
    proofs.cut                 Certificate, Certificate  -> Certificate that assumes one lemma less
    termination.Totals         definitions, measures     -> leave to unfold them
    theorems.conclude          claim, Certificate, Example, a Theorem for each lemma -> Theorem

A theorem is made only from theorems that exist already, so no lemma can rest on itself.
"""
