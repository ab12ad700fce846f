"""Warriors and Dragons: a browser RPG that anyone can host."""

from importlib.metadata import version

RELEASE = version("warriors-and-dragons")
