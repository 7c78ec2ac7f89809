import gc
import signal
import threading

# As in a run. Tests that drive the engines directly would spend a quarter of their time on cycles.
gc.set_threshold(200_000)

# A background job starts deaf to Ctrl-C, and a test that interrupts a run would never end.
if threading.current_thread() is threading.main_thread():
    signal.signal(signal.SIGINT, signal.default_int_handler)
