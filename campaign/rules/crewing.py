"""Several players in one ship. Each holds some of its posts, and takes them into every vector battle."""

from collections.abc import Iterator, Mapping, Sequence
from reprlib import repr as abridged

from combat.rules.setups import MOST_SEATS
from combat.rules.vector.setup import Post
from shipyard.rules.profile import Profile, numbered_mounts

POSTS = (Post.PILOT, Post.GUNNER, Post.ENGINEER, Post.SENSORS)
"""In the order in which they are dealt."""


def turret_posts(profile: Profile) -> dict[str, int]:
    """By the name of its post, each mount that a player can aim."""
    return {f"turret {number}": number for number in list(numbered_mounts(profile))[:MOST_SEATS]}


def posts_of(profile: Profile) -> tuple[str, ...]:
    return (*(post.value for post in POSTS), *turret_posts(profile))


def faults(ship: str, given: Mapping[str, str], posts: Sequence[str], seats: Sequence[str]) -> Iterator[str]:
    for post, seat in given.items():
        if post not in posts:
            yield f"{ship} has no post called {abridged(post)}" + f". It has: {', '.join(posts)}" * bool(posts)
        if seat not in seats:
            yield f"{abridged(seat)} is no seat of the side of {ship}. They are: {', '.join(seats)}"


def dealt(profile: Profile, seats: Sequence[str]) -> dict[str, str]:
    """A post each: the one that a seat is named for, or else the next. The first seat has any of the four left over."""
    free = list(posts_of(profile))
    named = {seat.lower(): seat for seat in seats if seat.lower() in free}
    others = [seat for seat in seats if seat not in named.values()]
    given = named | dict(zip((post for post in free if post not in named), others, strict=False))
    return {post: given.get(post, seats[0]) for post in free if post in given or post in POSTS}


def at_their_posts(
    profile: Profile, given: Mapping[str, str], captain: str
) -> tuple[str, dict[Post, str], dict[int, str]]:
    """A ship's seat, posts and turrets in a battle. The captain has the posts that nobody else does."""
    posts = {post: given.get(post, captain) for post in POSTS}
    seat = captain if captain in posts.values() else posts[Post.PILOT]
    turrets = {number: given[post] for post, number in turret_posts(profile).items() if post in given} if given else {}
    return seat, {post: holder for post, holder in posts.items() if holder != seat}, turrets
