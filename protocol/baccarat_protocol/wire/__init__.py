"""The websocket protocol: messages, their encodings, and the table view they build."""
