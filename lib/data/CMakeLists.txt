add_folder(data source)
