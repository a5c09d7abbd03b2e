add_folder(check source)
