from typing import Annotated

from msgspec import Meta

from config.section import Section


class Cluster(Section):
    lease: Annotated[float, Meta(ge=0.5, le=3600)] = 5  # a silent node keeps its slots and lanes for this long
