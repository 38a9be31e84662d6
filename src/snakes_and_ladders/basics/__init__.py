"""What every layer needs: input checks, graph searches, an accurate inverse, files, progress."""
