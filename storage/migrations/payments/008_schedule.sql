-- The nightly run. Its one row here is the whole cluster's lease.
create table schedule (
    is_the_row boolean primary key default true check (is_the_row),
    -- When the last finished run began, or before any, when a node first looked. The next is due after it.
    done_through timestamptz,
    run_id bigint,  -- holds the lease
    held_until timestamptz not null default '-infinity'
);
insert into schedule default values;

create table schedule_runs (
    id bigint generated always as identity primary key,
    started_by text not null,
    started_at timestamptz not null,
    finished_at timestamptz
);

create table schedule_steps (
    run_id bigint not null references schedule_runs,
    number integer not null,
    name text not null,
    status text not null check (status in ('done', 'failed', 'skipped', 'missing')),
    detail text not null,
    finished_at timestamptz not null default now(),
    primary key (run_id, number)
);
create index schedule_steps_by_name on schedule_steps (name);
