"""Networks, and all that is paid for them."""
