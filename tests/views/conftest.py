from tests.browser import chromium, complaints, visit  # noqa: F401
