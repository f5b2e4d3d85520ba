"""What commands do in Redis: back up, restore, archive, read for an audit and give orders."""
