import gc

# As in a run. Tests that drive the engines directly would spend a quarter of their time on cycles.
gc.set_threshold(200_000)
