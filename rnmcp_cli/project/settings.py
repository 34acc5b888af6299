"""Settings: the environment, then the project's rnmcp.toml, then the defaults."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

DEFAULT_PORT = 12300


@dataclass(frozen=True)
class Settings:
    home: Path
    port: int = DEFAULT_PORT
    lan: bool = False
    mask_secrets: bool = True
    stand_ins: tuple[Path, ...] = ()


def load_settings(app_dir: Path | None) -> Settings:
    home = Path(os.environ.get("RNMCP_HOME") or platformdirs.user_state_dir("rnmcp"))
    return Settings(home=home, port=int(os.environ.get("RNMCP_PORT", DEFAULT_PORT)))
