"""The Mini App: pages made on the server, and taps that take the path of a command."""
