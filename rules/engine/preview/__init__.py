"""Shows what a token could do, and how it would likely go, without rolling."""
