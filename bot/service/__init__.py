"""`turntable serve`: the one process that keeps the channels, the outbox and the timers going."""
