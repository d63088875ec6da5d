-- Reconciliation finds a bank line's payout by its UTR, in the form in which UTRs are compared.
create index payouts_by_utr on payouts (ltrim(upper(btrim(utr)), '0')) where utr is not null;
