"""The base of everything that is stored or published as JSON."""

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Immutable, and a misspelt field is an error."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_serialization_defaults_required=True
    )
