"""A fight: its state, the engine that plays a round, and the effects that act in one."""
