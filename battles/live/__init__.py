"""Battles as they are played: sockets, the copy in memory, the writer and the sweeper."""
