"""What an owner does to a whole league: settings, merging, forgetting and deleting."""
