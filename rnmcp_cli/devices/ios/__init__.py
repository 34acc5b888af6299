"""Simulators, through simctl and idb."""
