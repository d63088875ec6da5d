"""Reports for finance and auditors: what each holds, and how all are printed and served."""
