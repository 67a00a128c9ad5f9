"""Reading deck lists as designers keep them: `deck_list` goes through sheets/, columns/ and rows/."""
