"""Fine-tuning of MediaPipe's hand networks for real rooms. See README.md here."""
