"""What a host edits the game with: the admin, the lab, spreadsheets and simulations."""
