"""Running a site: its commands, its server, backups and housekeeping."""
