"""Bots play while the servers are killed, and an audit then looks for anything lost."""
