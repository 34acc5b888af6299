"""Commands for the app's requests and their mocks."""
