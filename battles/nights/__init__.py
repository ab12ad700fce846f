"""Game nights: many players, one link, and battles that are arranged for them."""
