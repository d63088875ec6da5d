-- `markers` holds the sequence of each lane's closing marker, lane 0 first. `figures` is the day's report.
create table closed_days (
    day date primary key,
    starts_at timestamptz not null,
    ends_at timestamptz not null,
    markers bigint[] not null,
    closed_at timestamptz not null,
    closed_by text not null,
    figures json not null
);
create trigger append_only before update or delete or truncate on closed_days execute function refuse_change();

-- Closing a day adds its postings to these, so a month's tax is read without reading the month.
create table tax_totals (
    month text not null,
    seller_id text collate "C" not null,
    currency text collate "C" not null,
    sales bigint not null,
    returns bigint not null,
    taxable_sales bigint not null,
    taxable_returns bigint not null,
    fee bigint not null,
    gst bigint not null,
    tcs bigint not null,
    tds bigint not null,
    fee_returned bigint not null,
    gst_returned bigint not null,
    late_postings bigint not null,
    primary key (month, seller_id, currency)
);

create function refuse_closed_month() returns trigger language plpgsql as $$
begin
    if coalesce(old.month, new.month) < (select to_char(max(day) + 1, 'YYYY-MM') from closed_days) then
        raise exception 'the tax of a closed month cannot change';
    end if;
    return coalesce(new, old);
end $$;
create trigger open_months_only before insert or update or delete on tax_totals
for each row execute function refuse_closed_month();

-- Time never goes back in a lane, so halving finds a moment, and postings need no index by time.
create function last_sequence_before(in_lane smallint, moment timestamptz) returns bigint language plpgsql stable as $$
declare
    low bigint := coalesce((select max(sequences[in_lane + 1]) from archived_months), 0);
    high bigint := (select sequence from lanes where lane = in_lane);
    middle bigint;
begin
    while low < high loop
        middle := (low + high + 1) / 2;
        if (select booked_at from postings where lane = in_lane and sequence = middle) < moment then
            low := middle;
        else
            high := middle - 1;
        end if;
    end loop;
    return low;
end $$;

-- A month is listed once its files are synced and read back. `sequences` and `hashes` are its lanes' chain ends, and
-- `carried` is a digest of its closing balances.
create table archived_months (
    month text primary key,
    last_day date not null references closed_days,
    ends_at timestamptz not null,
    folder text not null,
    manifest_hash text not null,
    sequences bigint[] not null,
    hashes bytea[] not null,
    carried numeric not null
);
create trigger append_only before update or delete or truncate on archived_months execute function refuse_change();

-- Listed months whose rows have all left the databases.
create table cleared_months (
    month text primary key references archived_months
);

-- What stays of an archived posting, so that its reference is never booked again.
create table archived_references (
    reference text collate "C" not null,
    lane smallint not null,
    sequence bigint not null,
    kind text not null,
    primary key (reference, lane)
);
create trigger append_only before update or delete or truncate on archived_references execute function refuse_change();

create function release_posting() returns trigger language plpgsql as $$
begin
    if tg_op <> 'DELETE' or not exists (select from archived_months where sequences[old.lane + 1] >= old.sequence) then
        raise exception 'postings is append-only: a correction is one more posting';
    end if;
    insert into archived_references values (old.reference, old.lane, old.sequence, old.kind);
    return old;
end $$;

-- A part's last movement in each month stays for good: it carries the balance forward.
create function release_movement() returns trigger language plpgsql as $$
begin
    if tg_op <> 'DELETE' or not exists (
        select from movements
        where (account, currency, lane) = (old.account, old.currency, old.lane)
            and (booked_at, sequence) > (old.booked_at, old.sequence)
            and booked_at < (select min(ends_at) from archived_months where ends_at > old.booked_at)
    ) then
        raise exception 'movements is append-only: a correction is one more posting';
    end if;
    return old;
end $$;

create trigger append_only before update or delete on postings for each row execute function release_posting();
create trigger append_only before update or delete on movements for each row execute function release_movement();
