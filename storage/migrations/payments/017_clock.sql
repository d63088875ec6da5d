-- One row: the latest time on which a machine and this database agreed. The first process to run sets it.
create table clock (
    is_the_row boolean primary key default true check (is_the_row),
    seen_at timestamptz,
    has_jumped boolean not null default false
);
insert into clock default values;
