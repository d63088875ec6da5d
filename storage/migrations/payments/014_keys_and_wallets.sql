-- Keys that made something, once `payments.keep_keys` has passed. They stay for good, as what they made does.
create table kept_keys (
    created_at timestamptz not null,
    slot smallint not null,
    answer_status smallint,
    digest bytea not null,
    fingerprint bytea not null,
    owner_id text not null,
    subject_id text,  -- null if it is the owner
    answer bytea,
    primary key (digest, slot)
);

-- What a dispute or a gateway's refund took from a wallet's source used to go to suspense, and now comes out of the
-- wallet. Where a person has closed the case of such a loss, it stays as they left it.
with dealt_with as (
    select distinct payment_id as id from cases
    where kind in ('topup_taken_back', 'paid_back_twice') and resolved_by <> 'hisaab'
), losses as (
    select id, sum((entry ->> 1)::int8) as amount
    from dealt_with join money_events on reference > id || ':' and reference < id || ';',
        json_array_elements(posting -> 5) as entry
    where entry ->> 0 = 'suspense' group by id
)
update payments set state = (left(state::text, -1) || ',"left_in_suspense":' || losses.amount || '}')::json
from losses where payments.id = losses.id and losses.amount > 0 and not starts_with(state::text, '{"archived"');

-- The others are booked again at their next check, which is now.
update payments set next_check_at = 'epoch'
where id in (select payment_id from cases where kind in ('dispute', 'topup_taken_back', 'paid_back_twice'))
    and (funds = 'topup' or strpos(state::text, '"to":"wallet"') > 0) and not starts_with(state::text, '{"archived"');

update cases set resolved_at = now(), resolved_by = 'hisaab', resolution = 'the amount is taken back from the wallet'
where kind = 'topup_taken_back' and resolved_at is null;
