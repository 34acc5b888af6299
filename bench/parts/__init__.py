"""Each part has `measure(stage, method, report)`, and can run alone."""
