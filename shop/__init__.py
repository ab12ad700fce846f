"""Clerks: their stock, prices and trade."""
