add_folder(project check compile data games output)
