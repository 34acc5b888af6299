"""Commands that go through the device, and the input that only it can make."""
