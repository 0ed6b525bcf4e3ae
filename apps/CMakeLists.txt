# Built once the folder has sources.
