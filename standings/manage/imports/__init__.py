"""Running an import and undoing it. `games/imports/` reads the file and stores its games."""
