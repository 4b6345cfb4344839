"""From frames to hands with stable ids: MediaPipe, regions of interest, search and following."""
