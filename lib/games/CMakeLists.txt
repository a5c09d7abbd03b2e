add_folder(games source)
