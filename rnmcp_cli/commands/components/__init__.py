"""Commands about one component: its source, its renders and its preview."""
