"""What every game and every screen share. Imports nothing else of ours."""
