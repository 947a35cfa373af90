"""The site: settings, the command line, leagues and announcements."""
