-- The key that encrypts, by its fingerprint. The first node to start writes the one row, so all nodes must agree.
create table key_in_force (
    single boolean primary key default true check (single),
    key_id text not null
);

-- Which keys each running node holds, so that a rotation can wait for all of them.
create table key_holders (
    node text primary key,
    key_ids text[] not null,
    seen_at timestamptz not null
);

-- `given_up` marks a secret whose key an operator has declared lost.
create table secrets (
    id text collate "C" primary key,
    key_id text not null,
    sealed bytea not null,
    given_up boolean not null default false
);

create table sellers (
    id text collate "C" primary key,
    revision integer not null default 1,
    name text not null,
    pan text,
    gstin text,
    state text,
    payouts_paused boolean not null default false
);

-- Every account that a seller has had or asked for. `number` counts from 1 for each seller.
create table bank_accounts (
    seller_id text collate "C" not null,
    number integer not null,
    id text collate "C" not null unique,
    account_secret_id text collate "C" not null,
    account_last4 text not null,
    ifsc text not null,
    asked_by text not null,
    asked_at timestamptz not null,
    effective_at timestamptz not null,
    approved_by text,
    cancelled_by text,
    primary key (seller_id, number)
);

create view payable_accounts as
select sellers.id as seller_id, name, account_secret_id, account_last4, ifsc, payouts_paused
from sellers, lateral (
    select account_secret_id, account_last4, ifsc from bank_accounts
    where seller_id = sellers.id and cancelled_by is null
        and (number = 1 or approved_by is not null or effective_at <= now())
    order by number desc limit 1
) as in_force;

create index audit_log_of_actor on audit_log (actor, id);
create index audit_log_of_action on audit_log (action, id);

create table journals (
    id text collate "C" primary key,
    revision integer not null,
    status text not null,
    reverses text collate "C",
    state json not null
);
create unique index one_reversal_a_journal on journals (reverses) where status <> 'rejected';
create index journals_by_status on journals (status, id);

-- The entries of the postings that one commit makes. What was approved is what is posted, so they never change.
create table journal_parts (
    journal_id text collate "C" not null,
    number integer not null,
    postings json not null,
    primary key (journal_id, number)
);
create trigger append_only before update or delete or truncate on journal_parts execute function refuse_change();

-- An account has one opening balance, so that a corrected or overlapping file cannot load any of it twice.
create table opened_accounts (
    account text collate "C" not null,
    currency text not null,
    journal_id text collate "C" not null,
    primary key (account, currency)
);
