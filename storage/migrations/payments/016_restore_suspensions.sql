-- A suspended key also has `revoked_at`. Unlike a revoked one, it can be reinstated.
alter table api_keys add suspended boolean not null default false;

-- The revision at which a restore paused the seller's payouts. Once somebody edits the seller, the pause is theirs.
alter table sellers add suspended_in integer;

alter table restore_gateways drop constraint restore_gateways_state_check,
    add check (state in ('caught_up', 'no_list', 'no_order_ids', 'behind'));
