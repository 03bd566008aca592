"""The built Foundry module and game system: their files, and installing them."""
