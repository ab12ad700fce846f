"""The pages of accounts and heroes."""
