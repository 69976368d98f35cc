"""How a round's end is announced."""

from typein._play.round import Round


def headline(played: Round) -> str:
    winner = played.winner
    if winner is None:
        return "A draw" if len(played.players) > 1 else "Game over"
    player = played.players[winner]
    if player.is_unnamed:
        return "You win!"
    if len(played.people) == 1 and winner not in played.people:
        return "You lose"
    name = player.name if len(player.name) <= 18 else f"{player.name[:17]}…"
    return f"{name} wins!"
