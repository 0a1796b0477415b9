"""A replay as one web page. Python says what is in each frame, and a script draws that."""
