SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
INSERT INTO payments.bank_line_keys VALUES
	(1, '2027-01-04/INR/98327/98327/1', 133),
	(2, '2026-02-14/INR/50000/150000/1', 161),
	(2, '2026-02-14/INR/7000/157000/1', 240),
	(2, '2026-02-15/INR/500/157500/1', 192),
	(2, '2026-02-15/INR/500/158000/1', 101),
	(2, '2099-01-04/INR/2000/160000/1', 155),
	(3, '2026-02-14/INR/200/300/1', 228),
	(3, '2026-02-13/INR/100/100/1', 91),
	(3, '2026-02-15/INR/300/600/1', 63),
	(4, '2026-02-14/INR/100/100/1', 65),
	(4, '2026-02-14/INR/100/200/1', 145);
INSERT INTO payments.bank_lines OVERRIDING SYSTEM VALUE VALUES
	(1, 133, 1, 2, 5, '2027-01-04', 98327, 'INR', 'NEFT CR-SNDB0000001-SANDBOX GATEWAY ESCROW-MARKETPLACE-SNDBCN1445866566', 'SNDBCN1445866566', '{CR,ESCROW,GATEWAY,MARKETPLACE,NEFT,SANDBOX,SNDB0000001,SNDBCN1445866566}', 'settlement', NULL),
	(3, 240, 2, 3, 4, '2026-02-14', 7000, 'INR', 'CLG/000202/TWO', '', '{202,CLG,TWO}', NULL, NULL),
	(4, 192, 2, 4, 3, '2026-02-15', 500, 'INR', 'CASH', '', '{CASH}', NULL, NULL),
	(5, 101, 2, 4, 4, '2026-02-15', 500, 'INR', 'CASH', '', '{CASH}', NULL, NULL),
	(6, 155, 2, 5, 3, '2099-01-04', 2000, 'INR', 'A DAY THAT HAS NOT COME', '', '{A,COME,DAY,HAS,NOT,THAT}', NULL, NULL),
	(7, 228, 3, 6, 3, '2026-02-14', 200, 'INR', 'B', '', '{B}', NULL, NULL),
	(8, 91, 3, 7, 3, '2026-02-13', 100, 'INR', 'A', '', '{A}', NULL, NULL),
	(9, 63, 3, 7, 5, '2026-02-15', 300, 'INR', 'C', '', '{C}', NULL, NULL),
	(10, 65, 4, 8, 3, '2026-02-14', 100, 'INR', 'A', '', '{A}', NULL, NULL),
	(11, 145, 4, 9, 3, '2026-02-14', 100, 'INR', 'B', '', '{B}', NULL, NULL);
INSERT INTO payments.source_files OVERRIDING SYSTEM VALUE VALUES
	(1, '\x1dc6c846468290cdb37521d332911a953067b9d6d46da8add3862a138b81d618', 'main', 'settlement.csv', 790, 5, 5, '2027-01-04 14:14:06.783471+00', 'cli:root'),
	(2, '\xabb41d228b3ce2486705d7d807e6df1a0b8da4c8a470433f58bd6621259fdc1a', NULL, 'bank.csv', 372, 1, 1, '2027-01-04 14:14:07.359336+00', 'cli:root'),
	(3, '\x8afacdd1b785958be6be47240c51e7ee7d7652a81633afb5f509dbf67a255066', NULL, 'statement.csv', 146, 2, 2, '2027-01-04 18:54:49.097556+00', 'finance'),
	(4, '\x694833a1b152de170e280c31d3efdadb789dbb99a9d984cec7999d5b68123358', NULL, 'statement.csv', 123, 2, 2, '2027-01-04 18:54:49.122335+00', 'finance'),
	(5, '\xb7facc49c11838e6892abe12b80420af5413f9ce301717d8603e2109338149ae', NULL, 'statement.csv', 113, 1, 1, '2027-01-04 18:54:49.135439+00', 'finance'),
	(6, '\x88548fbdde9e758fb0204ba83412caf2ab00f26399dcd61dcfa60fe33faa5b7a', NULL, 'statement.csv', 87, 1, 1, '2027-01-04 18:54:49.160901+00', 'finance'),
	(7, '\x000e9cc75031e043428fcfaf1bcb94a97a62227f897a5b776c8f1dd04d285c05', NULL, 'statement.csv', 135, 3, 2, '2027-01-04 18:54:49.176875+00', 'finance'),
	(8, '\x97aa87251e37d81d4144e49639acb366ee40f35e2f382643e088a27b0d0595d1', NULL, 'statement.csv', 87, 1, 1, '2027-01-04 18:54:49.193809+00', 'finance'),
	(9, '\xb6c7e5ec6fb7cc17a0cb9d293c5b8089a586aa1af9dc487b6ad707dfcb4b220b', NULL, 'statement.csv', 87, 1, 1, '2027-01-04 18:54:49.204863+00', 'finance');
INSERT INTO payments.statement_accounts VALUES
	(1, '50200000000001', 'INR', 0, 98327, '2027-01-04', '2027-01-04'),
	(2, '50200000000111', 'INR', 100000, 160000, '2026-02-14', '2099-01-04'),
	(3, '50200000000222', 'INR', 0, 600, '2026-02-13', '2026-02-15'),
	(4, '50200000000333', 'INR', 0, 200, '2026-02-14', '2026-02-14');
SELECT pg_catalog.setval('payments.bank_lines_id_seq', 11, true);
SELECT pg_catalog.setval('payments.source_files_id_seq', 9, true);
