add_folder(ledger model)
