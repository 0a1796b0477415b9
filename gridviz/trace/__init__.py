"""What a program or the rules held, step by step."""
