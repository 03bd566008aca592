"""What the commands compute, apart from how they print it."""
