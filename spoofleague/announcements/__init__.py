"""The outbox and the webhooks. The apps above hand it plain payloads."""
