"""Emulators and phones, through adb."""
