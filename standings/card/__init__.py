"""The coronation card: a picture of the king, for chats that have no webhooks."""
