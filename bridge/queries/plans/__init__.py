"""Says how the current turn stands, and plans the rest of it for the GM."""
