"""Who is told what, and what a notice is made of."""
