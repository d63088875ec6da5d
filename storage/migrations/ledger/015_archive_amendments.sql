-- Months that were archived with personal data in them. `hisaab migrate` rewrites those files, lists them in an
-- amendment beside the unchanged manifest, and records the amendment's SHA-256 here, once.
create table archive_amendments (
    month text primary key references archived_months,
    amendment_hash text
);
insert into archive_amendments (month) select month from archived_months;
create trigger written_once before update on archive_amendments for each row
    when (old.amendment_hash is not null) execute function refuse_change();
create trigger append_only before delete or truncate on archive_amendments execute function refuse_change();
