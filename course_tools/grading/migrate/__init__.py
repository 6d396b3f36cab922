"""What releases 2a4ae26 and 1aa95ef stored: their marks, and notebooks that saved no records."""
