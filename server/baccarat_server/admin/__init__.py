"""The operator's actions, as `baccarat admin` carries them out."""
