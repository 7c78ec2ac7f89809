"""The only place that can say `proved`. It knows no rule of any game.

`steps` turns a proof into obligations, `termination` says which definitions may be unfolded, and
`verdicts` turns the answers into a verdict. Engines answer obligations through an `Ask`.
"""
