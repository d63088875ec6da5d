-- Each bank account's own ledger account, and what people and rules say of ordinary bank lines.

-- What runs have moved from plain `bank` to `bank:{account_id}`. A row outlives its account's statements.
create table bank_assignments (
    account_id bigint not null,
    currency text not null,
    postings integer not null,  -- their references are `bank:{account_id}:{currency}:{1 to postings}`
    assigned bigint not null,  -- the sum of those postings
    primary key (account_id, currency)
);

create table bank_rules (
    id bigint generated always as identity primary key,
    text text not null,  -- in capitals, with single spaces
    direction text not null check (direction in ('in', 'out')),
    max_amount bigint not null check (max_amount > 0),
    currency text not null,
    account text not null,
    asked_by text not null,
    approved_by text not null,
    made_at timestamptz not null,
    ended_by text,
    ended_at timestamptz
);

-- Some bank lines are either posted to `account` or are those of a journal.
create table bank_explanations (
    id bigint generated always as identity primary key,
    currency text not null,
    account text,
    journal_id text collate "C",
    rule_id bigint,
    memo text not null,
    asked_by text not null,
    approved_by text,
    made_at timestamptz not null,
    lines bigint not null,  -- 0 once it is undone
    amount bigint not null,  -- the sum of its lines
    postings integer not null default 0,  -- their references are `explanation:{id}:{1 to postings}`
    booked bigint not null default 0,  -- what those postings put in the bank
    check ((account is null) <> (journal_id is null))
);
create unique index one_link_a_journal on bank_explanations (journal_id) where lines > 0;
create index unbooked_explanations on bank_explanations (id) where account is not null and amount <> booked;

-- With an explanation, `explained_as` is posting, rule or journal.
alter table bank_lines
    add explanation_id bigint,
    add line_group text collate "C",  -- of unexplained lines that share a case
    add skips_rules boolean not null default false;  -- people have undone what a rule made of it
create index bank_lines_of_explanation on bank_lines (explanation_id) where explanation_id is not null;
create index bank_lines_by_rule on bank_lines (booked_on) where explained_as = 'rule';

create index journal_parts_on_bank on journal_parts (journal_id) where strpos(postings::text, '["bank') > 0;
