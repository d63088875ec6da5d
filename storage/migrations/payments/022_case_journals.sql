-- What a journal takes out of a case's account. It counts while the journal is posted and not reversed.
create table case_journals (
    case_id text collate "C" not null,
    journal_id text collate "C" not null,
    account text collate "C" not null,
    amount bigint not null,  -- a debit is positive
    primary key (case_id, journal_id, account)
);
create index case_journals_of_journal on case_journals (journal_id);
create index cases_of_subject on cases (subject_id);
