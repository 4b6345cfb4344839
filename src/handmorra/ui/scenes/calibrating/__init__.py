"""The guided calibrations. Each has a lesson, which knows no screen, and a scene that draws it."""
