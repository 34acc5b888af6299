"""Running an app with no device: its packages, its Metro and the host."""

from rnmcp_cli.devices.headless.host import Host, HostEvent, HostOptions, run_host
from rnmcp_cli.devices.headless.metro import Metro, metro_for
from rnmcp_cli.devices.headless.packages import cache_folder, copy_app

__all__ = ["Host", "HostEvent", "HostOptions", "Metro", "cache_folder", "copy_app", "metro_for", "run_host"]
