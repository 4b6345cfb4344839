"""Fine-tuning of MediaPipe's palm detector for real rooms. Its model card is models/palm.md."""
