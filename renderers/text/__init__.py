"""What is said to players, and the markups that it is written in."""
