-- Debits are positive and credits negative. A lane owns one part of every account that it touches.

create table lanes (
    lane smallint primary key,
    sequence bigint not null,
    hash bytea not null,
    booked_at timestamptz not null
) with (fillfactor = 10);

create function total(amounts bigint[]) returns bigint language plpgsql immutable strict as $$
declare
    amount bigint;
    running bigint := 0;
begin
    foreach amount in array amounts loop
        running := running + amount;
    end loop;
    return running;
end $$;

-- A posting holds its entries, so that a plain check can refuse an unbalanced one.
create table postings (
    lane smallint not null,
    sequence bigint not null,
    reference text collate "C" not null,
    kind text not null,
    slot smallint not null,
    currency text not null,
    occurred_at timestamptz not null,
    booked_at timestamptz not null,
    accounts text[] not null,
    amounts bigint[] not null,
    sellers text[] not null,
    memo text not null,
    hash bytea not null,
    primary key (lane, sequence),
    constraint one_posting_a_reference unique (reference, lane),
    constraint balanced check (coalesce(total(amounts) = 0, false)),
    check (cardinality(accounts) = cardinality(amounts) and cardinality(accounts) = cardinality(sellers))
);

create view entries as
select lane, sequence, reference, kind, currency, occurred_at, booked_at, account, amount, seller_id
from postings, unnest(accounts, amounts, sellers) as entry (account, amount, seller_id);

create table balances (
    account text collate "C" not null,
    currency text not null,
    lane smallint not null,
    balance bigint not null,
    primary key (account, currency, lane)
) with (fillfactor = 60);

-- An account's part after each batch that touched it, and that batch's postings: the index for past balances and
-- for statements.
create table movements (
    account text collate "C" not null,
    currency text not null,
    lane smallint not null,
    booked_at timestamptz not null,
    sequence bigint not null,
    sequences bigint[] not null,
    balance bigint not null,
    primary key (account, currency, lane, booked_at, sequence),
    constraint no_wallet_below_zero check (balance <= 0 or not starts_with(account, 'wallet:'))
);

create function refuse_change() returns trigger language plpgsql as $$
begin
    raise exception '% is append-only: a correction is one more posting', tg_table_name;
end $$;
-- Rows are guarded against updates and deletes beside the archive's tables, which say what may leave.
create trigger never_emptied before truncate on postings execute function refuse_change();
create trigger never_emptied before truncate on movements execute function refuse_change();
