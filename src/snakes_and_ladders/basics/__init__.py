"""What every layer needs: checks on input, searches of a graph, and a line of progress."""
