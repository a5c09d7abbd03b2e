add_folder(geography ledger)
