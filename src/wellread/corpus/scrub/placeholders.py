"""What stands in for personal data. The tokenizer gives each placeholder one token."""

PLACEHOLDERS = {
    kind: f"<{kind.upper()}>" for kind in ("email", "phone", "ssn", "card", "iban", "ip", "name")
}
