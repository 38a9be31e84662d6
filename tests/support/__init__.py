"""What the tests share: second implementations to test against, examples, and drivers."""
