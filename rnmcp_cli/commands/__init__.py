"""One definition for each command, shared by every front end."""
