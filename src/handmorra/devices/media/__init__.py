"""Video, picture and sound files."""
