"""What the action bar and the fire window offer."""
