"""From text to orders, without looking at the position."""
