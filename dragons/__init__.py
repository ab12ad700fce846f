"""Warriors and Dragons: a browser RPG that anyone can host."""
