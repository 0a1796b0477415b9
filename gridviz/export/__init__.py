"""The player's screens, written to a file: GIF, PNG or asciicast."""
