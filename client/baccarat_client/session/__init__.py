"""The client's side of the protocol, with no I/O. The SDK and the load bots both drive it."""
