"""What a program is held to: cases, and a reference that answers them."""
