"""What a player is told when a party ends, or a friend asks for something."""

from typein._base.i18n import tr, untranslated
from typein._net import link
from typein._together.messages import PROTOCOL, Reason, Topic

QUESTIONS: dict[Topic, str] = {
    "undo": untranslated("{name} would like to take back their last move. Do you agree?"),
    "hints": untranslated("{name} would like hints to be on for everyone. Do you agree?"),
    "rematch": untranslated("{name} would like another game. Do you agree?"),
}

_YOU_UPDATE = untranslated(
    "Your friend has a newer version of {title}. Update yours, and then try again."
)
_THEY_UPDATE = untranslated(
    "Your friend has an older version of {title}. They must update it, and then you can try again."
)
_DIFFERS = untranslated(
    "Your copies of {title} do not play alike. You should both install its latest version."
)
_HAPPENED_THERE: dict[Reason, str] = {
    "left": untranslated("{name} has left."),
    "lost": untranslated("The connection to {name} was lost."),
    "breach": untranslated("{name}: their arcade broke the rules, so the game was ended."),
    "differs": _DIFFERS,
    "fault": untranslated("{name}: the game failed on their computer."),
    "missing-game": untranslated(
        "Your friend does not have {title}. They can look for it under Get more games. If you "
        "made it, export it and send them the file."
    ),
    "older-game": _THEY_UPDATE,
    "newer-game": _YOU_UPDATE,
}
_HAPPENED_HERE: dict[Reason, str] = {
    "left": untranslated("You have left the game."),
    "breach": _DIFFERS,
    "missing-game": untranslated(
        "To join your friend you need {title}, which you do not have. Look for it under Get more "
        "games, or ask your friend for it."
    ),
    "older-game": _YOU_UPDATE,
    "newer-game": _THEY_UPDATE,
}


def ending(reason: Reason, name: str, title: str, *, is_here: bool) -> str:
    """Return why a party is over, given the name at the computer where that happened."""
    sentences = _HAPPENED_THERE | _HAPPENED_HERE if is_here else _HAPPENED_THERE
    return tr(sentences[reason], name=name, title=title)


def greeting_problem(greeting: link.Message) -> str:
    """Return who must update the arcade before the two can play, or nothing if neither must."""
    theirs = greeting.get("protocol")
    if type(theirs) is not int:
        return link.unreadable().reason
    if theirs == PROTOCOL:
        return ""
    return tr(_YOU_UPDATE if theirs > PROTOCOL else _THEY_UPDATE, title="Type-In Arcade")
