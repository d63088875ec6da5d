-- Withdrawing an imported file.

-- A file stands until `withdrawn_at`. From then until `undone_at`, what it caused is being reversed.
alter table source_files
    add withdrawn_at timestamptz,
    add withdrawn_by text,
    add undone_at timestamptz,
    drop constraint source_files_sha256_key;
create unique index one_standing_file on source_files (sha256) where withdrawn_at is null;
create index withdrawn_files on source_files (sha256) where withdrawn_at is not null;

-- What each part of a standing settlement file says of a batch. Files that 0.1.0 imported have no rows.
-- If an earlier file had the batch, the arrays list the part's lines, so that they can outlast that file.
create table file_batches (
    file_id bigint not null,
    batch_id bigint not null,
    slot smallint not null,
    first_line bigint not null,
    settled_on date not null,
    utr text,
    kinds text[],
    gateway_ids text[],
    line_numbers bigint[]
);
create index file_batches_of_file on file_batches (file_id);
create index file_batches_of_batch on file_batches (batch_id);

-- Removed lines on whose word a run may have changed a payment. A row goes once the payment has been told.
create table withdrawn_lines (
    file_id bigint not null,
    payment_id text collate "C" not null,
    slot smallint not null,
    kind text collate "C" not null,
    gateway_id text collate "C" not null,
    item_id text collate "C"
);
create index withdrawn_lines_of_file on withdrawn_lines (file_id, payment_id);
