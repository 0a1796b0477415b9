"""What `gridviz compare` puts on the screen of `debug`: another program in place of the rules."""
