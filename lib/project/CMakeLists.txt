add_folder(project check compile games output)
