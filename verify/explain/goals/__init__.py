"""What is open in a proof: the goal and the facts at hand, in the names of its author."""
