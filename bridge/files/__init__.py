"""The files that users write: armories and scenarios."""
