"""The player's screens, written to a file: a web page, GIF, PNG or asciicast."""
