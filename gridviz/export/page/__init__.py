"""A replay as one web page. Python says what is in each frame, and `player.js` draws that."""
