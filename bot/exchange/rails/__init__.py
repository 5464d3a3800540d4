"""Games from the Rails program, as logs of their moves."""
