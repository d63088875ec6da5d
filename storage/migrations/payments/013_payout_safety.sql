-- The id keeps this installation's references apart from another's at a provider. It follows from the moment of the
-- first migration, so an older backup that is migrated again gets the same one.
create table installation (
    single boolean primary key default true check (single),
    id text not null,
    id_added_at timestamptz  -- null if the installation has always had an id
);
insert into installation
select true, left(encode(sha256(int8send((extract(epoch from min(at)) * 1000000)::int8)), 'hex'), 32),
    case when min(at) < now() then now() end
from migrations;

-- Only a second person's approval puts a change of bank account in force.
create or replace view payable_accounts as
select sellers.id as seller_id, name, account_secret_id, account_last4, ifsc, payouts_paused,
    exists (
        select from bank_accounts where seller_id = sellers.id and number > in_force.number and cancelled_by is null
    ) as change_pending
from sellers, lateral (
    select number, account_secret_id, account_last4, ifsc from bank_accounts
    where seller_id = sellers.id and cancelled_by is null and (number = 1 or approved_by is not null)
    order by number desc limit 1
) as in_force;

-- A change that took effect by time alone awaits approval again, with its case open.
alter table bank_accounts alter effective_at drop not null;
with unapproved as (
    update bank_accounts as change set effective_at = null
    where number > 1 and approved_by is null and cancelled_by is null and not exists (
        select from bank_accounts where seller_id = change.seller_id and number > change.number and approved_by is not null
    )
    returning *
)
update cases set resolved_at = null, resolved_by = null, resolution = null, revision = revision + 1,
    detail = format(
        '%s asked to pay seller %s at the account ending %s at %s, and nobody has approved it. Payouts wait: '
        'check with the seller, then approve or cancel it', asked_by, seller_id, account_last4, ifsc
    )
from unapproved where kind = 'bank_account_change' and subject_id = unapproved.id;
