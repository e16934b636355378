"""What the sender makes of waiting messages: their order, joining, edits and attachments."""
