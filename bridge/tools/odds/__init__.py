"""What `sidearm odds` works out. Every figure is a preview by the rules."""
