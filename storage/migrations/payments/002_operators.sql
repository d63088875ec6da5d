create table api_keys (
    id text collate "C" primary key,
    digest bytea not null unique,
    name text not null,
    role text not null,
    seller_id text,
    created_at timestamptz not null default now(),
    revoked_at timestamptz,
    check ((role = 'seller') = (seller_id is not null))
);

create function refuse_change() returns trigger language plpgsql as $$
begin
    raise exception '% is append-only', tg_table_name;
end $$;

create table audit_log (
    id bigint generated always as identity primary key,
    at timestamptz not null default now(),
    actor text not null,
    action text not null,
    subject text not null,
    detail json not null
);
create index audit_log_of_subject on audit_log (subject, id);
create trigger append_only before update or delete or truncate on audit_log execute function refuse_change();
alter table audit_log enable always trigger append_only;

-- What operators have paused: `gateway:NAME`, or `payouts`.
create table pauses (
    name text primary key
);

-- Up to when each gateway has been asked for what we missed, and when to ask next.
create table catch_ups (
    gateway text primary key,
    covered_until timestamptz not null,
    due_at timestamptz not null
);

-- From its date, a rule's rates replace the flat ones of the settings. Null means any seller, any method, or no change.
create table rate_rules (
    id bigint generated always as identity primary key,
    seller_id text collate "C",
    method text,
    effective_from timestamptz not null,
    platform_bps integer check (platform_bps between 0 and 10000),
    gst_bps integer check (gst_bps between 0 and 10000),
    tcs_bps integer check (tcs_bps between 0 and 10000),
    tds_bps integer check (tds_bps between 0 and 10000)
);
create index rate_rules_of_seller on rate_rules (seller_id, id);
create trigger append_only before update or delete or truncate on rate_rules execute function refuse_change();
