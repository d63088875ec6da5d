-- Who is signed in to the console. Only a hash of the cookie is kept. `notice` is what the next page says.
create table sessions (
    digest bytea primary key,
    key_id text collate "C" not null references api_keys,
    expires_at timestamptz not null,
    notice json
);

-- Steps of the daily close that somebody has asked a node for. The node renews `seen_at` while it works.
create table jobs (
    id text collate "C" primary key,
    kind text not null,
    subject text not null,
    request bytea unique,  -- the digest of its idempotency key
    started_by text not null,
    started_at timestamptz not null default now(),
    seen_at timestamptz not null default now(),
    status text not null default 'running',
    output text not null default ''
);
create unique index one_job_of_a_kind on jobs (kind, subject) where status = 'running';

-- For the search box. A payment enters the first only once the bank has answered.
create index payments_by_rrn on payments (rrn) where rrn is not null;
create index settlement_batches_by_utr on settlement_batches (ltrim(upper(btrim(utr)), '0')) where utr is not null;
