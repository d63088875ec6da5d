-- A run finds a batch's case among the open cases, so that one which a person resolved opens again.
alter table settlement_batches drop case_kind, add waived_to text not null default 'suspense';
create index batch_credits_of_line on batch_credits (bank_line_id);

alter table payouts
    -- What the bank's lines for it come to, less what is booked to `bank`. Null until a run has compared the two.
    add bank_difference bigint,
    add bank_awaited_since date;  -- the day on which it was paid, while its debit or its fee may still be on its way
create index payouts_open_with_bank on payouts (id) where bank_difference is distinct from 0;

-- What reconciliation has booked for a payout, beside what its provider reported.
create table payout_adjustments (
    payout_id text collate "C" not null,
    slot smallint not null,
    accepted bigint not null default 0,  -- the difference that two people accepted; negative if the bank took more
    accepted_to text not null default 'suspense',
    postings integer not null default 0,  -- their references are `bank_{payout_id}:{1 to postings}`
    booked json not null default '[]',  -- the sum of those postings, as ledger entries
    primary key (payout_id, slot)
);

-- Each payout's movements of `bank`, by the provider's word, by our adjustments and by the statements.
create view payout_bank_totals as
select payout.*, coalesce(accepted, 0) as accepted, coalesce(accepted_to, 'suspense') as accepted_to,
    coalesce(postings, 0) as postings, coalesce(booked, '[]') as booked, lines.*,
    (
        select coalesce(sum((entry ->> 1)::int8), 0)::int8 from json_array_elements(state -> 'booked') as entry
        where entry ->> 0 = 'bank'
    ) as reported,
    (
        select coalesce(sum((entry ->> 1)::int8), 0)::int8 from json_array_elements(booked) as entry
        where entry ->> 0 = 'bank'
    ) as adjusted
from payouts as payout
left join payout_adjustments as adjustment on (adjustment.payout_id, adjustment.slot) = (payout.id, payout.slot),
lateral (
    select coalesce(sum(amount), 0)::int8 as in_bank, coalesce(array_agg(id order by id), '{}') as line_ids
    from bank_lines where payout_id = payout.id
) as lines;

create view payouts_not_in_bank as
select id as payout_id, currency, reported + adjusted - in_bank as amount, day, status from payout_bank_totals
where bank_difference is distinct from 0 and reported + adjusted <> in_bank;
