"""What a session has done, kept so that it can be saved as a flow."""
