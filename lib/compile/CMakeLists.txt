add_folder(compile ledger)
