"""`compare` sets games or saved runs against the first of them."""
