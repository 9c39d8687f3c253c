"""What follows a finished game: its record, results, coaching and promotions."""
