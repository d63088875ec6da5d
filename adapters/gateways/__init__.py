"""One module a gateway. An adapter only translates."""
