"""Android's own words for the keys and permissions that commands name alike on every platform."""

# android.view.KeyEvent's codes.
KEYS = {
    "back": "4",
    "home": "3",
    "app-switch": "187",
    "menu": "82",
    "enter": "66",
    "delete": "67",
    "tab": "61",
    "escape": "111",
    "up": "19",
    "down": "20",
    "left": "21",
    "right": "22",
    "volume-up": "24",
    "volume-down": "25",
    "power": "26",
}

_PLACE = "ACCESS_COARSE_LOCATION ACCESS_FINE_LOCATION"
# Each without "android.permission.".
PERMISSIONS = {
    "camera": "CAMERA",
    "microphone": "RECORD_AUDIO",
    "location": _PLACE,
    "location-always": f"{_PLACE} ACCESS_BACKGROUND_LOCATION",
    "photos": "READ_MEDIA_IMAGES READ_MEDIA_VIDEO READ_EXTERNAL_STORAGE",
    "contacts": "READ_CONTACTS WRITE_CONTACTS",
    "calendar": "READ_CALENDAR WRITE_CALENDAR",
    "motion": "ACTIVITY_RECOGNITION",
    "notifications": "POST_NOTIFICATIONS",
    "bluetooth": "BLUETOOTH_CONNECT BLUETOOTH_SCAN",
}
