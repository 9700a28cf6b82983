"""The user's own questions, put to each model and marked."""
