"""Challenges, live battles, results, ratings and replays."""
