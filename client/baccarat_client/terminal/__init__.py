"""The table and the scoreboard in a terminal."""
