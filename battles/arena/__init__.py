"""Around the fights: finding a foe, the ladder, and looking back at a battle."""
