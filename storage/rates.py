"""Dated rate rules. They are only ever added, so each node keeps them in memory and reads just the new ones."""

from msgspec.structs import asdict

from domain.fees import RateCard, RateRule
from storage import audit
from storage.database import Connection, Database

_COLUMNS = ", ".join(RateRule.__struct_fields__)
_PAGE = 20_000


async def add_rule(connection: Connection, rule: RateRule, *, by: str) -> None:
    """Inside the caller's transaction."""
    # One writer at a time, so that ids become visible in order and a node that reads by id misses none.
    await connection.execute("select pg_advisory_xact_lock(hashtext('hisaab rates'))")
    await connection.execute(
        f"insert into rate_rules ({_COLUMNS}) values ($1, $2, $3, $4, $5, $6, $7)", *asdict(rule).values()
    )
    await audit.record(connection, by=by, action="rates.set", subject=rule.seller_id or "all sellers", detail=rule)


class RateRules:
    def __init__(self, database: Database, card: RateCard) -> None:
        self._database, self._card, self._last_id = database, card, 0

    async def refresh(self) -> None:
        query = f"select id, {_COLUMNS} from rate_rules where id > $1 order by id limit {_PAGE}"
        while rows := await self._database.fetch(query, self._last_id):
            for row in rows:
                fields = dict(row)
                if (rule_id := fields.pop("id")) > self._last_id:  # another refresh may have run meanwhile
                    self._card.add(RateRule(**fields))
                    self._last_id = rule_id
