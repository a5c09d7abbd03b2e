add_folder(games source output)
