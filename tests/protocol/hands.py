from baccarat_protocol.game.hand import Hand, deal


def hand(text):
    """Player's cards, a slash, and Banker's. The drawing rules must be able to make them."""
    player, banker = (tuple(side.split()) for side in text.split("/"))
    made = Hand(player, banker)
    assert deal([card for _, card in made.dealt]) == made
    return made
