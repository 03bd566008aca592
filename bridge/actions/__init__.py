"""What happens to an action between its request and its acknowledgement."""
