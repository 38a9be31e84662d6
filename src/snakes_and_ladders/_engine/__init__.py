"""What makes the five files quick and safe."""
