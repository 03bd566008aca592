"""The running bridge: its sockets, sessions, pairing and HTTP routes."""
