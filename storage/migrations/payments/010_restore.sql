-- Going back to older data. While one is unfinished, nothing is sent and no node starts.
create table restores (
    began_at timestamptz primary key,
    began_by text not null,
    since timestamptz not null,  -- what happened from then on may be missing
    finished_at timestamptz
);
create unique index one_open_restore on restores ((true)) where finished_at is null;

-- How the last catch-up of a restore left each gateway.
create table restore_gateways (
    began_at timestamptz not null references restores,
    gateway text not null,
    state text not null check (state in ('caught_up', 'no_list', 'behind')),
    detail text not null,
    primary key (began_at, gateway)
);

-- Its one row names the transaction that wrote it. Loading a dump writes the row in another, which gives it away.
create table last_known_whole (
    written_in xid8 not null default pg_current_xact_id()
);
insert into last_known_whole default values;
