"""The stages that turn documents into a corpus that can be trusted."""
