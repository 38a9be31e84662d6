"""What every layer needs: checks on input, graph searches, an accurate inverse, and progress."""
