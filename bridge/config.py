"""The bridge's settings: each is a flag of `sidearm serve` and a `SIDEARM_*` variable."""

from pathlib import Path
from typing import Any, Literal

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bridge.errors import failure


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SIDEARM_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(default=8765, ge=0, le=65535)
    data_dir: Path = Field(default_factory=lambda: user_data_path("sidearm", appauthor=False))
    #: The pages that may connect, separated by commas. Empty allows any.
    origins: str = ""
    tls_cert: Path | None = None
    tls_key: Path | None = None
    #: 0 keeps the journal for ever.
    keep_days: int = Field(default=90, ge=0, le=100_000)
    log_format: Literal["text", "json"] = "text"

    @field_validator("data_dir", "tls_cert", "tls_key")
    @classmethod
    def _from_home(cls, path: Path | None) -> Path | None:
        return path and path.expanduser()


def load(**flags: Any) -> Config:
    """Reads the settings. A flag that was given wins over its variable."""
    try:
        return Config(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        flag = f"--{name.replace('_', '-')}"
        name = f"SIDEARM_{name.upper()}" if flags.get(name) is None else flag
        value, cause = str(first["input"]), first["msg"]
        raise failure("bad_request", "setting", name=name, value=value, cause=cause) from None
