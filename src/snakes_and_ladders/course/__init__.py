"""Teaching aids: self-checks, exercises and assignments."""
