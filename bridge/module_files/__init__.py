"""The built Foundry module: its files, and installing them."""
