-- Archiving leaves every unique key where it is. An archived payment keeps its row, with {"archived":"2026-03"} for its
-- state, and an archived money event keeps its reference, with a JSON null for its posting.

-- Payouts whose seller lines are in the archive.
create table archived_payouts (
    id text collate "C" not null,
    slot smallint not null,
    month text not null,
    primary key (id, slot)
);
