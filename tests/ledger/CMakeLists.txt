add_suite(ledger mapc_ledger)
