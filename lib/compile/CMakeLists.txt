add_folder(compile geography)
