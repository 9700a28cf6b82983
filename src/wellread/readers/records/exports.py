"""Which files of a social network export are the person's own writing, from names alone.

Beside the posts lie other people's messages, comments and addresses, in formats that would be
read like any other. So inside an export, whatever is not known to be a post is refused.
"""

import os
import re
from functools import lru_cache
from pathlib import Path, PurePath
from typing import NamedTuple

from wellread.readers.record import Unreadable

OTHER_PEOPLE = (
    "it is part of a social network export and may hold other people's words or details; "
    "only your own posts and articles are read"
)

_COPY = r"(?: ?\(\d+\)| copy(?: \d+)?| \d+)?"  # added when a name is already taken
_POSTS = rf"your_posts(?:__check_ins__photos_and_videos)?(?:_\d+)?{_COPY}"
_OWN_WRITING = {
    "facebook-json": re.compile(rf"(?:^|/){_POSTS}\.json$"),
    "facebook-html": re.compile(rf"(?:^|/){_POSTS}\.html$"),
    "linkedin-shares": re.compile(rf"(?:^|/)shares(?:_\d+)?{_COPY}\.csv$"),
    "linkedin-article": re.compile(r"(?:^|/)articles/articles/[^/]+\.html$"),
}
_ALWAYS_PRIVATE = re.compile(
    r"/(?:your_(?:facebook|instagram)_activity|your_activity_across_facebook)/"
    r"|/messages/(?:inbox|archived_threads|filtered_threads|message_requests|e2ee_cutover)/"
    r"|/message_\d+\.(?:json|html)$"
)

# Names that lie at the top of an export, and that nobody else uses.
_DISTINCTIVE = {
    *("your_facebook_activity", "your_activity_across_facebook", "your_instagram_activity"),
    *("ads_information", "logged_information", "security_and_login_information"),
    *("apps_and_websites_off_of_facebook", "comments_and_reactions", "likes_and_reactions"),
}
_FACEBOOK_FOLDER = re.compile(
    r"[a-z]+(?:_[a-z]+)+|posts|messages|comments|friends|connections|groups|events|pages|polls"
    r"|preferences|marketplace|files|stories|reels|location|search|notifications|notes|reviews"
)
_LINKEDIN_FOLDERS = {"jobs", "verifications", "services marketplace", "job applications"}
_LINKEDIN_TABLE = re.compile(
    r"(?:connections|messages|invitations|profile|shares|comments|reactions|contacts|positions"
    r"|importedcontacts|email addresses|phonenumbers|recommendations_\w+)(?:_\d+)?\.csv"
)


def own_writing(path: PurePath) -> str | None:
    """The reader for a file of posts or an article, wherever it is, unless someone sent it."""
    name = path.as_posix().lower()
    if "/messages/inbox/" in f"/{name}" or path.name.startswith("._"):
        return None
    return next((reader for reader, rule in _OWN_WRITING.items() if rule.search(name)), None)


class _Folder(NamedTuple):
    facebook_top: bool = False
    facebook_section: bool = False
    linkedin: bool = False


def refuse_private(path: Path) -> None:
    """Raise for any other file of an unzipped export. The user's files beside one are left be."""
    folder, name = _folder(path.parent), path.name.lower()
    if (
        folder.facebook_section
        or (folder.facebook_top and name in ("index.html", "start_here.html"))
        or (folder.linkedin and name.endswith(".csv"))
        or _ALWAYS_PRIVATE.search(path.as_posix().lower())
    ):
        raise Unreadable(OTHER_PEOPLE)


@lru_cache(maxsize=8192)
def _folder(path: Path) -> _Folder:
    """What a folder is to an export. It is listed once, however many files it holds."""
    names, above = _names(path), _Folder() if path.parent == path else _folder(path.parent)
    return _Folder(
        facebook_top=bool(names & _DISTINCTIVE) or _has_old_posts(path, names),
        facebook_section=above.facebook_section
        or (above.facebook_top and bool(_FACEBOOK_FOLDER.fullmatch(path.name))),
        linkedin=sum(bool(_LINKEDIN_TABLE.fullmatch(name)) for name in names) >= 2
        or (above.linkedin and path.name.lower() in _LINKEDIN_FOLDERS),
    )


def _has_old_posts(folder: Path, names: set[str]) -> bool:
    return "posts" in names and any(
        name.startswith("your_posts") for name in _names(folder / "posts")
    )


def _names(folder: Path) -> set[str]:
    try:
        return {name.lower() for name in os.listdir(folder)}  # noqa: PTH208
    except OSError:
        return set()
