"""Where things lie on the map and in what colour, for any way of drawing it. Nothing here needs Pillow."""
