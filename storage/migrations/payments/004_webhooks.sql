-- `due_at` is when a node next wakes the endpoint's notifier, and null while it has nothing to send. Whoever changes
-- an endpoint's deliveries writes this row first, which keeps them in single file.
create table webhook_endpoints (
    id text collate "C" primary key,
    seller_id text collate "C" not null,  -- empty for the marketplace
    url text not null,
    event_types text[] not null,
    description text,
    status text not null,
    created_at timestamptz not null,
    listening_since timestamptz not null,
    secret_id text not null,
    old_secret_id text,
    old_secret_until timestamptz,
    due_at timestamptz
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
create index webhook_endpoints_of_owner on webhook_endpoints (seller_id);
create index webhook_endpoints_due on webhook_endpoints (due_at) where due_at is not null;
create index webhook_endpoints_listening on webhook_endpoints (id) where status <> 'disabled';
create index webhook_endpoints_rotating on webhook_endpoints (old_secret_until) where old_secret_until is not null;

-- Since when some endpoint has been listening without a break, or null if none is.
create table webhook_feed (
    single boolean primary key default true check (single),
    since timestamptz
);
insert into webhook_feed default values;

-- `due_at` is when the next try is due or, while `sending`, when that node is taken for dead.
create table webhook_deliveries (
    endpoint_id text collate "C" not null,
    id text collate "C" not null,
    slot smallint not null,
    event_id text collate "C" not null,
    event_type text not null,
    body bytea not null,
    created_at timestamptz not null,
    queued_at timestamptz not null,  -- a replay starts this and `failures` afresh
    failures integer not null default 0,
    status text not null default 'pending',
    due_at timestamptz,
    tries text[] not null default '{}',
    -- Neither key starts with the endpoint, or a plan made for a small table could read all its rows to find one.
    primary key (id, slot),
    constraint one_delivery_an_event unique (event_id, endpoint_id, slot)
) with (autovacuum_vacuum_scale_factor = 0.02);
create index webhook_deliveries_due on webhook_deliveries (endpoint_id, due_at) where due_at is not null;
-- Its condition is always true, and keeps such a plan from using it to find an id.
create index webhook_deliveries_by_status on webhook_deliveries (endpoint_id, status, id)
    where endpoint_id is not null;
create index webhook_deliveries_by_age on webhook_deliveries (queued_at);
