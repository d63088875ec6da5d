-- What monitoring reads, so that it costs the same however many payments are stored.
create index payments_undecided on payments (created_at) where status in ('pending', 'unknown') and funds is null;
create index open_cases_by_kind on cases (kind, due_at) where resolved_at is null;

-- The trace of the request that made a payment or refund. Empty unless traces are on.
create table traces (
    id text collate "C" not null,
    slot smallint not null,
    traceparent text not null,
    created_at timestamptz not null default now(),
    primary key (id, slot)
);
create index traces_by_age on traces (created_at);
