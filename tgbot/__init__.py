"""The bot: storage, chat, transports and jobs. Internal: not a public API."""
