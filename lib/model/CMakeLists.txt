add_folder(model os)
