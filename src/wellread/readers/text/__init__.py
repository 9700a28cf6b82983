"""Plain text and markup."""
