-- One lease for each running node. Slots and lanes are dealt out among those that have not lapsed.
create table nodes (
    id text collate "C" primary key,  -- new at each start
    name text collate "C" not null,  -- its host and address, which a restart keeps
    roles text[] not null,
    secret bytea not null,  -- other nodes sign with it what they forward to this one
    started_at timestamptz not null default now(),
    expires_at timestamptz not null
);
