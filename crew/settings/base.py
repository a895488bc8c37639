"""What every model of a YAML file shares."""

from pydantic import BaseModel, ConfigDict


class Strict(BaseModel):
    """A key that we don't honour is an error. Default values live in config/, not in these models."""

    model_config = ConfigDict(extra="forbid", frozen=True)
