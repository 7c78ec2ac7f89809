"""Looking for the proof of one claim, and writing down what the kernel made of it."""
