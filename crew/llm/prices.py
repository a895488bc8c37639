"""What a model's tokens cost: the user's own price, else the one that genai-prices ships with."""

from collections.abc import Mapping
from functools import lru_cache

from crew.llm.choice import NONE, endpoint_of, is_embedded, provider_of
from crew.settings.schema import Price

_SAMPLE = 10_000  # tokens: like our prompts, too few for the surcharge on long ones


def price_of(model: str, own: Mapping[str, Price], base_url: str | None = None) -> Price | None:
    """None is unknown, which is not free."""
    if model == NONE or is_embedded(model):
        return Price(input=0, output=0)
    name = model.partition("/")[2] or model
    return (
        own.get(model) or own.get(name) or _listed(name, provider_of(model), base_url or endpoint_of(model))
    )


@lru_cache(maxsize=64)
def _listed(name: str, provider: str, endpoint: str | None) -> Price | None:
    """Behind another address, a name means nothing unless the address is a known provider's."""
    if endpoint and not endpoint.startswith("https://"):
        return None
    from genai_prices import Usage, calc_price

    usage = Usage(input_tokens=_SAMPLE, output_tokens=_SAMPLE)
    try:
        if endpoint:
            found = calc_price(usage, name, provider_api_url=endpoint)
        else:
            found = calc_price(usage, name, provider_id=provider)
    except LookupError:
        return None
    if not found.total_price and not name.endswith(":free"):  # listed, but without a price
        return None
    scale = 1_000_000 // _SAMPLE
    return Price(input=float(found.input_price * scale), output=float(found.output_price * scale))
