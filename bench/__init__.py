"""rnmcp beside react-native-mcp, on Hermes. docs/benchmark.md has the method."""
