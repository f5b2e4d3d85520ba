"""The host's actions, as `baccarat admin` carries them out."""
