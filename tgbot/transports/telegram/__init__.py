"""The Telegram transport: updates in through `poller`, messages out through `sender`."""
