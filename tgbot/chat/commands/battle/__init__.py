"""Commands that prepare, play and weigh a battle."""
