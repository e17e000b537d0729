# Made from sdk/openapi.json by `sdk/check generate`. Do not edit it.
"""What the API takes and gives. A newer server may add fields, and values to a Literal."""

from datetime import datetime
from typing import Any, Literal, TypeAlias, final

from typing_extensions import NotRequired, TypedDict


@final
class Problem(TypedDict):
    """Why a call was refused, as in RFC 9457."""

    code: Literal[
        "invalid_json",
        "invalid_field",
        "unknown_field",
        "invalid_filter",
        "unknown_place",
        "parent_cycle",
        "over_limit",
        "unauthorized",
        "forbidden",
        "not_found",
        "method_not_allowed",
        "alias_taken",
        "idempotency_key_reused",
        "not_tracked",
        "too_large",
        "quota_exceeded",
        "rate_limited",
        "internal",
        "unavailable",
        "invalid_shape",
        "not_configured",
        "wrong_code",
        "unusable_image",
        "channel_inactive",
        "range_not_satisfiable",
        "unusable_file",
        "timed_out",
        "precondition_failed",
        "banned",
        "cancelled",
        "invalid_cap",
    ]
    """A stable code for the kind of error. Programs can rely on it."""
    detail: str
    """The cause, as a sentence for people to read."""
    pointer: NotRequired[str]
    """The field or parameter at fault, as a JSON pointer."""
    status: int
    title: str
    """The name of the HTTP status."""


NodeDuty: TypeAlias = Literal["all", "deliver"]
NodeCondition: TypeAlias = Literal["serving", "draining", "stopping", "lost"]


@final
class NodeStatus(TypedDict):
    clock_skew_s: float
    """How far the node's clock is ahead of the clock of the node that answered."""
    clock_wrong: bool
    """The node's clock is more than 30 s from the cluster's, so the node owns no space."""
    commands_per_s: float
    """The commands per second in the spaces that the node owns."""
    name: str
    role: NodeDuty
    spaces: int
    """How many spaces the node owns."""
    state: NodeCondition
    streams: int
    """Open sockets, event streams and long polls."""
    version: str


@final
class FollowerStatus(TypedDict):
    lag: int
    """How many records the follower was behind at its last report. That report may be half a second older than the
    owner's.
    """
    node: str


@final
class SpaceStatus(TypedDict):
    commands_per_s: float
    error: NotRequired[str]
    """Why the space is stopped, if it is."""
    followers: list[FollowerStatus]
    id: str
    number: int
    """The number that identifies the space in NATS and in the log."""
    owner: NotRequired[str]
    seq: int
    """The number of the last record in the space's journal."""


@final
class ClusterStatus(TypedDict):
    format: int
    """The format version of the data in NATS. A node of a newer release owns no space until the last older node has
    stopped.
    """
    in_touch: bool
    """Whether NATS accepts this node's writes."""
    nats_clock_lag_s: float
    """How far the nodes' clocks are ahead of the clock of NATS."""
    node: str
    """The name of the node that answered."""
    nodes: list[NodeStatus]
    """The nodes, sorted by name."""
    nodes_needed: int
    """How many nodes the current load needs, with no spare."""
    replicas: int
    """How many NATS servers hold each new stream."""
    spaces: list[SpaceStatus]
    """The spaces, sorted by id."""


@final
class RebalanceFields(TypedDict):
    dry_run: NotRequired[bool | None]
    """Only return the moves, and do not make them."""


SpaceMove = TypedDict(
    "SpaceMove",
    {
        "commands_per_s": float,
        "from": str,
        "space": str,
        "to": str,
    },
)


@final
class Moves(TypedDict):
    items: list[SpaceMove]
    """The moves, in the order in which they are made."""


@final
class Keys(TypedDict):
    """The state of the encryption keys. Each key is named by its id."""

    current: NotRequired[str]
    """The key that encrypts new data. Absent if the server has no key file."""
    error: NotRequired[str]
    """Why the rotation is stalled. The server keeps trying."""
    has_plain: bool
    """Some data may not be encrypted."""
    in_use: list[str]
    """The keys that some data is encrypted with. The key file must contain all of them."""
    rotating: bool
    unused: list[str]
    """The keys in the key file that no data is encrypted with. You can remove them."""


Name: TypeAlias = str
"""An id or a topic: 1 to 256 bytes of Unicode text. It is case-sensitive, and is normalized to NFC."""


@final
class CapFeed(TypedDict):
    """Lets anyone read the space's own public alerts as CAP, with no token."""

    name: NotRequired[str | None]
    """The office's name, for people."""
    sender: Name
    """CAP's `sender`, such as `alerts@county.example`. It can't hold a space, a comma, `<` or `&`."""


Amount: TypeAlias = float
"""A number that is zero or more."""
PublicPosts: TypeAlias = Literal["open", "review", "off"]
"""What happens to a member's publication whose audience lists no users and no groups. With `review`, it is held
until staff approve it. With `off`, it is refused, and so are members' comments on such publications.
"""


@final
class TemplateTranslation(TypedDict):
    line: NotRequired[str | None]
    title: NotRequired[str | None]


@final
class Template(TypedDict):
    """The text of a message. `{name}` is replaced by a value. Text in `[…]` is left out if a value in it is missing."""

    line: NotRequired[str | None]
    title: NotRequired[str | None]
    translations: NotRequired[dict[str, TemplateTranslation] | None]
    """The template in other languages, by language tag."""


Zone: TypeAlias = str
"""An IANA time zone, such as `Europe/Berlin`."""
Pattern: TypeAlias = str
"""A topic pattern. `+` matches one level, and a final `#` matches any number of levels."""


@final
class TopicRule(TypedDict):
    """Only staff and these groups may publish to the topics that match the pattern. `alerts/#` and `art/#` are
    reserved for staff, unless a rule has exactly that pattern.
    """

    groups: list[Name]
    open: NotRequired[bool | None]
    """Every member may publish to these topics. `groups` must then be empty."""
    topic: Pattern


@final
class Space(TypedDict):
    cap_feed: NotRequired[CapFeed]
    guest_idle_s: float
    """A guest who makes no call for this long is deleted."""
    guests: bool
    """Whether anyone may sign up as a guest."""
    guests_per_minute: float
    """The limit on new guests in a minute."""
    id: Name
    inbox_retention_s: Amount
    """How long a notification stays in an inbox."""
    max_accuracy_m: Amount
    """A fix whose `accuracy_m` is above this does not move the user."""
    member_rate_per_s: Amount
    """The limit on calls per second for each member. Zero means no limit."""
    presence_ttl_s: Amount
    """After this long without a report, a user is no longer anywhere."""
    public_posts: PublicPosts
    templates: dict[str, Template]
    """Templates for the text of messages to people, by kind of notification."""
    timezone: Zone
    topic_rules: list[TopicRule]
    track_retention_s: NotRequired[Amount]
    """How long users' fixes and visits are kept as history. By default, or with zero, none is kept. A PUT without it
    keeps it.
    """
    visit_retention_s: Amount
    """How long `visit.count` remembers a user's visits to a place, from the last visit."""


@final
class SpacePage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Space]


MergePatch: TypeAlias = dict[str, Any]
"""A JSON merge patch (RFC 7396), with any of the fields that a PUT takes. Null removes a field or resets it to its
default. An object is merged with the old object, and any other value replaces the old value. An `audience` is
always replaced whole.
"""


@final
class SpaceFields(TypedDict):
    cap_feed: NotRequired[CapFeed | None]
    guest_idle_s: NotRequired[float | None]
    """A guest who makes no call for this long is deleted."""
    guests: NotRequired[bool | None]
    """Whether anyone may sign up as a guest."""
    guests_per_minute: NotRequired[float | None]
    """The limit on new guests in a minute."""
    inbox_retention_s: NotRequired[Amount | None]
    """How long a notification stays in an inbox."""
    max_accuracy_m: NotRequired[Amount | None]
    """A fix whose `accuracy_m` is above this does not move the user."""
    member_rate_per_s: NotRequired[Amount | None]
    """The limit on calls per second for each member. Zero means no limit."""
    presence_ttl_s: NotRequired[Amount | None]
    """After this long without a report, a user is no longer anywhere."""
    public_posts: NotRequired[PublicPosts | None]
    templates: NotRequired[dict[str, Template] | None]
    """Templates for the text of messages to people, by kind of notification."""
    timezone: NotRequired[Zone | None]
    topic_rules: NotRequired[list[TopicRule] | None]
    track_retention_s: NotRequired[Amount | None]
    """How long users' fixes and visits are kept as history. By default, or with zero, none is kept. A PUT without it
    keeps it.
    """
    visit_retention_s: NotRequired[Amount | None]
    """How long `visit.count` remembers a user's visits to a place, from the last visit."""


Moment: TypeAlias = str
"""An RFC 3339 time. It is stored to the microsecond, and returned in UTC."""


@final
class Step(TypedDict):
    at: Moment
    """When the interval began."""
    moves: int
    notifications: int
    p50_ms: NotRequired[float]
    """The median time from a command's arrival until it was on disk."""
    p99_ms: NotRequired[float]


@final
class Activity(TypedDict):
    items: list[Step]
    """The intervals, oldest first. The last one is still in progress."""
    step_s: int


Language: TypeAlias = str
"""A language tag (BCP 47), such as `fr` or `pt-BR`."""
Screen: TypeAlias = Literal["here", "explore", "tours", "map", "interests", "feed", "group", "inbox"]


@final
class AppSettings(TypedDict):
    """How the visitor's app looks in one space. Anyone may read these settings, without a token."""

    color: NotRequired[str | None]
    """The main color, such as `#1d5c63`."""
    languages: NotRequired[list[Language] | None]
    """The languages that a visitor can choose. The first is used if the phone asks for none of them."""
    logo: NotRequired[Name | None]
    """The id of an image that the caller uploaded. A square one of 192 pixels or more is also the installed app's
    icon.
    """
    name: NotRequired[str | None]
    """The name in the app's header, tab and icon, and on printed codes."""
    screens: NotRequired[list[Screen] | None]
    """The screens that may show. By default, all. A screen that has nothing to offer stays hidden."""
    words: NotRequired[dict[str, dict[str, str]] | None]
    """Texts that add to the app's own or replace them, by language tag and then by key."""


@final
class Attachment(TypedDict):
    bytes: int
    """The size of the stored file. An image is stored without its metadata."""
    height: NotRequired[int]
    id: Name
    media_type: str
    """The media type, detected from the file's contents."""
    width: NotRequired[int]
    """For an image: the width in pixels, after it was turned upright."""


AuditAction: TypeAlias = Literal[
    "user_created", "user_changed", "user_deleted", "token_made", "token_revoked", "jwt_set", "jwt_removed"
]
Role: TypeAlias = Literal["member", "staff", "service"]


@final
class AuditEntry(TypedDict):
    action: AuditAction
    at: Moment
    by: NotRequired[Name]
    """The service that took the action. Absent if the administrator did."""
    by_token: NotRequired[Name]
    """The id of that service's token."""
    fields: NotRequired[list[str]]
    """For `user_changed`: the names of the fields that changed."""
    old_role: NotRequired[Role]
    """The user's previous role, if the role changed."""
    role: NotRequired[Role]
    """The user's role after the action."""
    token: NotRequired[Name]
    """The id of the token that was made or revoked."""
    user: NotRequired[Name]
    """The user who was affected. Absent once that user is deleted."""
    user_hash: NotRequired[str]
    """Replaces `user` once the user is deleted: the first 32 hex digits of the SHA-256 of the user's id."""


@final
class AuditEntryPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[AuditEntry]


@final
class Ban(TypedDict):
    at: Moment
    id: Name
    user: NotRequired[Name]
    """Absent for the author of an anonymous publication."""


@final
class BanPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Ban]


@final
class BanFields(TypedDict):
    """Whom to ban. Give one of the two fields."""

    author_of: NotRequired[Name | None]
    """Ban the author of this publication. An anonymous author stays unnamed."""
    user: NotRequired[Name | None]


PlannedMethod: TypeAlias = Literal["PUT", "PATCH", "DELETE"]


@final
class RecordCall(TypedDict):
    body: NotRequired[dict[str, Any] | None]
    """The body of the PUT or the PATCH."""
    method: PlannedMethod
    notify: NotRequired[bool | None]
    """For a publication: the single call's parameter `notify`."""
    path: list[Name]
    """The segments of the record's path after the space, not percent-encoded, such as `["places", "depot"]`."""


@final
class RecordBatch(TypedDict):
    calls: list[RecordCall]
    """At most 1000 calls. They are applied in this order."""


@final
class RecordResult(TypedDict):
    error: NotRequired[Problem]
    """Why the call was refused. Its pointer is the one that the call would get alone."""
    status: int
    """The HTTP status that the call would get alone."""
    unchanged: NotRequired[bool]
    """True if a PATCH left the record as it was."""


@final
class RecordResults(TypedDict):
    results: list[RecordResult]
    """One result for each call, in the order of the request."""


CapAction: TypeAlias = Literal["created", "updated", "cancelled", "unchanged", "ignored"]


@final
class CapOutcome(TypedDict):
    """What a CAP message did."""

    action: CapAction
    publication: NotRequired[Name]
    """The first of `publications`."""
    publications: list[Name]
    """A message whose infos have different areas makes a publication for each."""
    warnings: list[str]
    """What was repaired or assumed, or why the message was ignored."""


ChannelType: TypeAlias = Literal["webhook", "webpush", "email", "sms", "fcm", "apns", "ntfy", "mqtt", "nats"]


@final
class ChannelTypes(TypedDict):
    types: list[ChannelType]
    """The types of channel that the server has a provider for."""
    vapid_public_key: str
    """A browser's `applicationServerKey`, in base64url."""


Attributes: TypeAlias = dict[str, Any]
"""Any JSON object."""


@final
class Entity(TypedDict):
    """Facts about one value of an attribute, such as one artist."""

    attribute: Name
    attrs: Attributes
    value: Name


@final
class EntityPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Entity]


@final
class EntityFields(TypedDict):
    attrs: NotRequired[Attributes | None]


Geometry: TypeAlias = dict[str, Any]
"""GeoJSON: a Polygon or a MultiPolygon, or with `radius_m`, a Point or a LineString."""


@final
class Area(TypedDict):
    geometry: Geometry
    radius_m: NotRequired[Amount | None]


@final
class ReachQuestion(TypedDict):
    """With no `area` and no `places`, it is a broadcast."""

    area: NotRequired[Area | None]
    places: NotRequired[list[Name] | None]


@final
class Reach(TypedDict):
    exact: bool
    """False if the figure is blurred, as it is for staff."""
    people: NotRequired[int]
    """The users who are there, or have an address there, whatever they subscribe to. Absent if there are too few to
    estimate.
    """


@final
class Question(TypedDict):
    publication: Name
    user: Name
    """The user to ask about. Only a service may ask about another user."""


ChannelOutcome: TypeAlias = Literal["sent", "failed", "skipped", "waiting"]
"""`sent` means that the provider took the message. `skipped` means that it was read in time, that a later revision
took its place, that the publication ended, or that the channel was deleted.
"""


@final
class ChannelDelivery(TypedDict):
    at: NotRequired[Moment]
    """When that came about."""
    id: NotRequired[Name]
    """Absent if the channel was deleted."""
    outcome: ChannelOutcome
    sent_revision: NotRequired[int]
    """The revision whose words were sent, if the publication changed while the send waited."""
    type: str


ProblemCause: TypeAlias = Literal[
    "malformed",
    "too_large",
    "encrypted",
    "bad_coordinates",
    "zero_coordinates",
    "bad_time",
    "context_full",
    "invalid_fix",
    "stale",
    "vague",
    "jump",
    "stuck_network",
    "fast_clock",
    "slow_clock",
    "impossible_date",
    "week_rollover",
]
Number: TypeAlias = float
"""Any number. A whole one is written with no decimals."""
ProblemOutcome: TypeAlias = Literal["dropped", "corrected"]


@final
class ReportProblem(TypedDict):
    """A series of points from one device that were dropped or corrected for the same cause. The details are those of
    the last point.
    """

    accuracy_m: NotRequired[Amount]
    """For `vague`: the accuracy of the fix."""
    at: NotRequired[Moment]
    """The time that the device gave for the point."""
    cause: ProblemCause
    count: int
    """How many points had this problem."""
    detail: str
    """The cause, as a sentence for people to read."""
    distance_m: NotRequired[Amount]
    """For `jump`: the distance from the previous fix. For `stuck_network`: the distance from the Wi-Fi network's
    place.
    """
    first_received_at: Moment
    offset_s: NotRequired[Number]
    """For a wrong clock: the seconds that were added to the point's time."""
    outcome: ProblemOutcome
    received_at: Moment
    token: NotRequired[Name]
    """For a phone app: the id of the token that the device used."""


Reason: TypeAlias = Literal[
    "audience",
    "not_live",
    "topic",
    "filter",
    "when",
    "not_in_place",
    "expired",
    "schedule",
    "subscription_when",
    "already_delivered",
    "repeat",
    "capped",
    "summary",
    "subscribed_later",
    "matched_once",
    "due",
    "over_budget",
]


@final
class Verdict(TypedDict):
    detail: str
    """The reason, as a sentence for people to read."""
    id: str
    """The subscription's id. The id of a shared subscription starts with `@`."""
    matches: bool
    """Whether every condition holds now."""
    part: NotRequired[str]
    """The part of a `filter`, `when` or `where` that does not hold, if the caller may read it."""
    place: NotRequired[Name]
    """The place in which the subscription receives the publication."""
    reason: Reason
    """The first condition that fails. If none fails, the reason why the publication is not delivered now."""
    values: NotRequired[dict[str, Any]]
    """The value of each name in `part`."""


@final
class Explanation(TypedDict):
    channels: NotRequired[list[ChannelDelivery]]
    """How each channel fared with that version."""
    ignored_fix: NotRequired[ReportProblem]
    """Present if the user's last fix was dropped. The user may then be somewhere other than the verdicts assume."""
    reached: NotRequired[bool]
    """Whether a channel has sent the latest version that the user got. `received` alone means only the inbox."""
    read: NotRequired[bool]
    """Whether the user has read that version."""
    received: NotRequired[bool]
    """Whether the user has ever received the publication as an item. Absent if the publication has `track` off."""
    subscriptions: list[Verdict]
    """One verdict for each of the user's content subscriptions, and each shared subscription that applies to the
    user. Sorted by id.
    """


Health: TypeAlias = Literal["ok", "failing", "unverified", "ended"]
Day: TypeAlias = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
Window = TypedDict(
    "Window",
    {
        "days": NotRequired[list[Day] | None],
        "from": NotRequired[str | None],
        "to": NotRequired[str | None],
    },
)
"""A period of a day, which includes `from` but not `to`. A window that passes midnight belongs to the day on which
it starts.
"""


@final
class Schedule(TypedDict):
    timezone: NotRequired[Zone | None]
    """The time zone of the windows. By default, that of the user who owns the record, or else that of the space."""
    windows: list[Window]


@final
class Channel(TypedDict):
    """A channel and its health. Secrets, tokens, push endpoints and ntfy topics are never shown."""

    address: NotRequired[str]
    batch: NotRequired[int]
    cloud_events: NotRequired[bool]
    default: bool
    failed: int
    """How many sends were given up."""
    health: Health
    id: str
    jetstream: NotRequired[bool]
    last_error: NotRequired[str]
    """The last error. For a channel that has ended, the reason why it ended."""
    last_error_at: NotRequired[Moment]
    last_sent_at: NotRequired[Moment]
    next_try_at: NotRequired[Moment]
    number: NotRequired[str]
    schedule: NotRequired[Schedule]
    sent: int
    subject: NotRequired[str]
    topic: NotRequired[str]
    """The topic of an MQTT channel."""
    type: ChannelType
    unless_read_s: NotRequired[Amount]
    url: NotRequired[str]
    waiting: bool
    """Whether any notification is waiting to be sent."""


@final
class Troubled(TypedDict):
    channel: Channel
    given_up: int
    """How many sends were given up and can be resent, counted up to 100."""
    user: Name


@final
class TroubledPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Troubled]


@final
class Comment(TypedDict):
    at: Moment
    id: Name
    text: str
    user: NotRequired[Name]
    """The user who wrote the comment. Absent if the administrator did."""


Priority: TypeAlias = Literal["normal", "high", "critical"]
"""`high` and `critical` use each provider's urgent form. `critical` also passes schedules, `unless_read_s` and
`max_per`, and goes ahead of all waiting sends.
"""


@final
class Source(TypedDict):
    id: Name


@final
class Item(TypedDict):
    """A publication as a notification or a query lists it, in the language that suits the reader best."""

    attachments: NotRequired[list[Name]]
    attrs: Attributes
    created_at: Moment
    drill: NotRequired[bool]
    expires_at: NotRequired[Moment]
    """In a list of items, only a standing publication has it."""
    id: Name
    language: NotRequired[Language]
    """The language of `title` and `text`, if the publication says."""
    media: NotRequired[list[Attachment]]
    """The type and size of each attachment."""
    places: NotRequired[list[Name]]
    """The publication's places that the reader may see. Absent for a broadcast or an area."""
    priority: NotRequired[Priority]
    """Absent for `normal`."""
    revision: NotRequired[int]
    """From 1. Present if the publication is standing."""
    source: NotRequired[Source]
    """The author. Absent if the publication is anonymous, or the administrator published it."""
    text: NotRequired[str]
    title: NotRequired[str]
    topics: list[Name]


@final
class Flag(TypedDict):
    """A reader's report of a publication or a comment."""

    at: Moment
    by: Name
    """The user who flagged it."""
    comment: NotRequired[Comment]
    """The comment, if one was flagged."""
    id: Name
    item: Item
    """That publication."""
    publication: Name
    """The id of the publication that was flagged, or whose comment was."""
    reason: NotRequired[str]


@final
class FlagPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Flag]


Invitation = TypedDict(
    "Invitation",
    {
        "expires_at": Moment,
        "from": Name,
        "id": Name,
    },
)


@final
class GroupMember(TypedDict):
    id: Name
    name: NotRequired[str]


@final
class Group(TypedDict):
    id: Name
    """The group's id, which starts with `~`. Use it in audiences, shares and `who`."""
    invitations: list[Invitation]
    """The invitations that can still be used."""
    maker: NotRequired[Name]
    """The member who has been in the group longest."""
    members: list[GroupMember]
    """The members, in the order in which they joined."""
    name: NotRequired[str]


@final
class GroupPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Group]


@final
class GroupFields(TypedDict):
    name: NotRequired[str | None]
    """A name for people to read. It does not identify the group."""


@final
class Joining(TypedDict):
    code: str
    """The invitation's code. Case, dashes and spaces are ignored."""


@final
class InvitationFields(TypedDict):
    expires_at: NotRequired[Moment | datetime | None]
    """When the invitation expires: at most 30 days from now. By default, one day from now."""


@final
class NewInvitation(TypedDict):
    code: str
    """The code to join with. It is shown only this once. Any number of people may use it."""
    expires_at: Moment
    id: Name


@final
class GuestFields(TypedDict):
    language: NotRequired[Language | None]
    """The language of a new guest. A change of name takes none."""
    name: NotRequired[str | None]


@final
class NewGuest(TypedDict):
    id: Name
    """The id of the new user."""
    token: str
    """The guest's token. It is shown only this once, and there is no other way to sign in as this guest."""


@final
class UploadedFile(TypedDict):
    attachment: Name
    """The `id` from the upload's answer."""
    fingerprint: str
    """The original file's CRC-32 as eight hexadecimal digits, then `-`, then its size in bytes."""
    media_type: str
    """The `media_type` from the upload's answer."""
    slot: str
    """The `slot` from the media plan."""


@final
class UploadedMedia(TypedDict):
    files: list[UploadedFile]
    publication: Name
    """The work's id."""


@final
class AttachmentsPlan(TypedDict):
    patch: NotRequired[dict[str, Any]]
    """The merge patch to send to the publication. Absent if every file is refused."""
    refused: dict[str, str]
    """By slot, why a file is left out: its content is not of the slot's kind."""


@final
class BadRow(TypedDict):
    cause: str
    row: str
    """Where the row is in the file, such as `line 7`."""


@final
class HeldRoom(TypedDict):
    private: bool
    """True if the room's name suggests a store, loan, loss, workshop or office. False if it is just not clearly
    public.
    """
    room: str
    works: int


@final
class PlannedCall(TypedDict):
    body: NotRequired[dict[str, Any]]
    method: PlannedMethod
    path: list[str]
    """The segments of the path after the space. They are not yet percent-encoded."""
    replaces: NotRequired[dict[str, Any]]
    """The current values that a PATCH overwrites or removes, if there are any."""
    row: NotRequired[str]
    """The first row of the file that needs this call."""


@final
class ImportPlan(TypedDict):
    changes: dict[str, dict[str, int]]
    """For each kind of record, how many would be `created`, `updated` and `unchanged`."""
    columns: dict[str, list[str]]
    """For each field, the columns or properties that it was read from."""
    failed: list[BadRow]
    held_back: list[HeldRoom]
    """Rooms whose works are skipped until `on_view` names them."""
    joined: dict[str, str]
    """For each room that matched the name or alias of an existing place, that place's id."""
    left_over: int
    """How many works or places of earlier imports have left this file, and would not be removed."""
    not_on_view: int
    """How many works are skipped because they are not on view. This includes the works in rooms that are held back."""
    read_as: str
    """The file's format and encoding, in words."""
    sample: list[dict[str, Any]]
    """The first ten works, places or users, as they were read."""
    stages: list[list[PlannedCall]]
    """The calls to make, in stages. Finish one stage before the next. The calls within a stage may run in parallel."""
    unreadable_dates: int
    """How many works have a date from which no year could be read."""
    unused_columns: list[str]
    visible_to: dict[str, int]
    """For an import of places: who would see them, in words, with the number of places for each audience."""
    warnings: list[str]


@final
class FolderFile(TypedDict):
    bytes: int
    """The file's size."""
    content: NotRequired[str | None]
    """For a `.txt` file of up to 1 MiB: the file itself, in Base64."""
    path: str
    """The file's path, with `/` between its parts."""


@final
class MediaFolder(TypedDict):
    collection: str
    """The collection's file, in Base64."""
    files: list[FolderFile]


@final
class PlannedFile(TypedDict):
    imported: NotRequired[str]
    """The fingerprint of the file that an earlier import put in this slot. If this file has the same, skip it."""
    kind: str
    """`picture`, `audio`, `video` or `transcript`."""
    language: NotRequired[str]
    """The file's language, if that is not the original's."""
    path: str
    slot: str
    """The part that the file plays in the work, such as `picture`, `picture:2` or `audio@fr`."""
    text: NotRequired[str]
    """For a transcript: the decoded text, which you upload in place of the file."""


@final
class PlannedMedia(TypedDict):
    files: list[PlannedFile]
    id: str
    """The work's id."""
    title: NotRequired[str]


@final
class MediaPlan(TypedDict):
    not_on_view: int
    """How many files belong to works that are not imported."""
    warnings: list[str]
    """Each file that is not used, with the cause."""
    works: list[PlannedMedia]
    """The works that get a file."""


@final
class JwtFields(TypedDict):
    """Which JWTs a space accepts. Give either a `secret` or a `jwks_url`."""

    audience: str
    """The value that the `aud` claim must have or contain."""
    issuer: str
    """The value that the `iss` claim must have."""
    jwks_url: NotRequired[str | None]
    secret: NotRequired[str | None]
    """The shared secret: 32 bytes or more, used without decoding. It is never shown."""


@final
class Destination(TypedDict):
    """The point from which a link gives the user's distance. It takes `lat` and `lon`, or a `place`, whose centre is
    used.
    """

    lat: NotRequired[float | None]
    lon: NotRequired[float | None]
    place: NotRequired[Name | None]


@final
class Location(TypedDict):
    accuracy_m: NotRequired[Amount]
    at: Moment
    """The time of the last report that was applied."""
    lat: NotRequired[float]
    """Absent if the user has no current fix."""
    level: NotRequired[Number]
    lon: NotRequired[float]
    places: list[Name]
    """The places in which the caller may see the user, sorted by id."""


@final
class LinkView(TypedDict):
    """All that a link's token can read."""

    destination: NotRequired[Destination]
    distance_m: NotRequired[Amount]
    """From the user's fix to the destination, in a straight line."""
    expires_at: NotRequired[Moment]
    location: NotRequired[Location]
    """Absent while the user is nowhere, or outside `only_in`."""
    name: NotRequired[str]


@final
class UserLocation(TypedDict):
    accuracy_m: NotRequired[Amount]
    at: NotRequired[Moment]
    """The time of the last report that was applied."""
    attrs: NotRequired[Attributes]
    """The user's attributes, on the same terms."""
    context: NotRequired[Attributes]
    """Only with `include=context`, and if the caller may read it."""
    distance_m: NotRequired[Amount]
    """The distance from the `lat` and `lon` that were asked for."""
    gone: NotRequired[bool]
    """Only in the live stream, in place of a location: the user is now hidden, nowhere or deleted."""
    lat: NotRequired[float]
    """Absent if the user has no current fix."""
    level: NotRequired[Number]
    lon: NotRequired[float]
    places: NotRequired[list[Name]]
    """The places in which the caller may see the user, sorted by id."""
    still_s: NotRequired[Amount]
    """With `include=context`, for the user and for services: how long the user has stayed within 100 m."""
    user: Name


@final
class UserLocationPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[UserLocation]


@final
class ReportFields(TypedDict):
    """A report of where a user is. Give a `place` or an `alias`, a fix (`lat` and `lon`), or both. Or give `gone`."""

    accuracy_m: NotRequired[Amount | None]
    """The accuracy of the fix. If it is above the space's `max_accuracy_m`, the fix does not move the user."""
    after: NotRequired[int | None]
    """Return all the user's notifications after this `seq`, and not only those that the report causes. Not allowed
    in a batch.
    """
    alias: NotRequired[Name | None]
    at: NotRequired[Moment | datetime | None]
    """When the user was at this location. By default, now."""
    context: NotRequired[Attributes | None]
    """Values to merge into the user's context. A null removes its key."""
    device: NotRequired[Name | None]
    """Which of the user's devices made the report. A token's own `device` overrides it."""
    gone: NotRequired[bool | None]
    """The user is no longer anywhere."""
    lat: NotRequired[float | None]
    level: NotRequired[float | None]
    """The floor that the fix is on."""
    lon: NotRequired[float | None]
    place: NotRequired[Name | None]
    stopped: NotRequired[bool | None]
    """The device has stopped moving, and may stop reporting. The user then stays in place for up to 30 days, or
    until a report without `stopped`.
    """
    user: NotRequired[Name | None]
    """The user that the report is about. Required in a batch, and not allowed elsewhere."""


@final
class ReportBatch(TypedDict):
    reports: list[ReportFields]
    """The reports. They are applied in order of `at`. Reports with the same time are applied in the order given."""


ReportStatus: TypeAlias = Literal["applied", "stale", "vague", "held", "outranked"]


@final
class StatusBatchResult(TypedDict):
    status: ReportStatus


@final
class ErrorBatchResult(TypedDict):
    error: Problem


BatchResult: TypeAlias = StatusBatchResult | ErrorBatchResult


@final
class BatchResults(TypedDict):
    results: list[BatchResult]
    """One result for each report, in the order of the request."""


@final
class Listed(TypedDict):
    """A list of users and groups, which need not exist yet. If both lists are absent, it means everyone. If they are
    empty, it means no one.
    """

    groups: NotRequired[list[Name] | None]
    users: NotRequired[list[Name] | None]


@final
class PlaceTranslation(TypedDict):
    name: str


@final
class Place(TypedDict):
    aliases: NotRequired[list[Name]]
    """Other names for the place that a report may use, such as a beacon's id or a QR code."""
    attrs: NotRequired[Attributes]
    audience: NotRequired[Listed]
    """The members who may see the place. This field is shown only to those who may change the place."""
    distance_m: NotRequired[Amount]
    """In a search by `lat` and `lon`: the distance to the place's shape, or 0 inside it."""
    exclusive: NotRequired[bool]
    """Of the exclusive places that have the same parent, a user can be in only one at a time."""
    exit_margin_m: NotRequired[Amount]
    """A fix must be this far outside the shape for the user to exit."""
    expires_at: NotRequired[Moment]
    geometry: NotRequired[Geometry]
    """The place's shape. With a shape, a fix can put a user in the place."""
    id: Name
    kind: NotRequired[Name]
    language: NotRequired[Language]
    """The language of `name`."""
    level: NotRequired[Number]
    """The floor level. Only a fix on this level enters the place."""
    name: NotRequired[str]
    owner: NotRequired[Name]
    """The member who created the place, if a member did. Other members then see the place only if they are in its
    audience. This field is shown to the owner and to staff.
    """
    parent: NotRequired[Name]
    """The id of the parent place. A user who is in this place is also in its parent."""
    radius_m: NotRequired[Amount]
    reader_language: NotRequired[Language]
    """The key in `translations` that suits the caller's language. Absent if the original does."""
    settle_s: NotRequired[Amount]
    """An enter or an exit that is caused by a fix counts only after it has lasted this long."""
    translations: NotRequired[dict[str, PlaceTranslation]]
    """The name in other languages, by language tag."""


@final
class PlacePage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Place]


@final
class PlaceFields(TypedDict):
    aliases: NotRequired[list[Name] | None]
    """Other names for the place that a report may use, such as a beacon's id or a QR code."""
    attrs: NotRequired[Attributes | None]
    audience: NotRequired[Listed | None]
    """The members who may see the place. This field is shown only to those who may change the place."""
    exclusive: NotRequired[bool | None]
    """Of the exclusive places that have the same parent, a user can be in only one at a time."""
    exit_margin_m: NotRequired[Amount | None]
    """A fix must be this far outside the shape for the user to exit."""
    expires_at: NotRequired[Moment | datetime | None]
    geometry: NotRequired[Geometry | None]
    """The place's shape. With a shape, a fix can put a user in the place."""
    kind: NotRequired[Name | None]
    language: NotRequired[Language | None]
    """The language of `name`."""
    level: NotRequired[Number | None]
    """The floor level. Only a fix on this level enters the place."""
    name: NotRequired[str | None]
    parent: NotRequired[Name | None]
    """The id of the parent place. A user who is in this place is also in its parent."""
    radius_m: NotRequired[Amount | None]
    settle_s: NotRequired[Amount | None]
    """An enter or an exit that is caused by a fix counts only after it has lasted this long."""
    translations: NotRequired[dict[str, PlaceTranslation] | None]
    """The name in other languages, by language tag."""


@final
class Occupants(TypedDict):
    """The users in a place whom the caller may see."""

    count: int
    items: list[Name]
    """User ids, sorted: as many as fit in 16 MiB."""


@final
class Audience(TypedDict):
    """Who may receive a publication. With no `users` and no `groups`, it is everyone for whom `where` is true."""

    groups: NotRequired[list[Name] | None]
    users: NotRequired[list[Name] | None]
    where: NotRequired[str | None]
    """A filter, such as `me.clearance >= 3`."""


@final
class AllClearTranslation(TypedDict):
    text: NotRequired[str | None]
    title: NotRequired[str | None]


@final
class Cancellation(TypedDict):
    at: Moment
    language: NotRequired[Language]
    """The language of `title` and `text`."""
    text: NotRequired[str]
    title: NotRequired[str]
    translations: NotRequired[dict[str, AllClearTranslation]]
    """The words in other languages, by language tag."""


@final
class RepeatAfterS(TypedDict):
    after_s: Amount


Repeat: TypeAlias = Literal["once"] | RepeatAfterS
"""How often one user may receive the same publication: `"once"`, or `{"after_s": n}` for again after n seconds."""


@final
class Translation(TypedDict):
    """A publication in another language. A field that is left out is taken from the original."""

    attachments: NotRequired[list[Name] | None]
    """These replace the original's, so list its picture again beside this language's audio."""
    text: NotRequired[str | None]
    title: NotRequired[str | None]


@final
class Publication(TypedDict):
    """A publication as it was saved, in its original language. Its `media` covers its translations too."""

    attachments: NotRequired[list[Name]]
    attrs: Attributes
    created_at: Moment
    drill: NotRequired[bool]
    expires_at: NotRequired[Moment]
    """In a list of items, only a standing publication has it."""
    id: Name
    language: NotRequired[Language]
    """The language of `title` and `text`, if the publication says."""
    media: NotRequired[list[Attachment]]
    """The type and size of each attachment."""
    places: NotRequired[list[Name]]
    """The publication's places that the reader may see. Absent for a broadcast or an area."""
    priority: NotRequired[Priority]
    """Absent for `normal`."""
    revision: NotRequired[int]
    """From 1. Present if the publication is standing."""
    source: NotRequired[Source]
    """The author. Absent if the publication is anonymous, or the administrator published it."""
    text: NotRequired[str]
    title: NotRequired[str]
    topics: list[Name]
    anonymous: bool
    area: NotRequired[Area]
    audience: NotRequired[Audience]
    """Shown only to the publication's author and to staff."""
    cancellation: NotRequired[Cancellation]
    comments: bool
    """Whether the publication accepts comments."""
    held: NotRequired[bool]
    """The publication waits for a review, or is a member's under a topic that is now reserved. No one receives it
    until staff approve it or save it.
    """
    keywords: list[str]
    """Up to ten words from the title, text, attributes and topics, as they were written. The most important come
    first.
    """
    reader_language: NotRequired[Language]
    """The key in `translations` that suits the caller's language. Absent if the original does."""
    repeat: NotRequired[Repeat]
    revised_at: NotRequired[Moment]
    """When the present revision was made."""
    schedule: NotRequired[Schedule]
    standing: NotRequired[bool]
    starts_at: NotRequired[Moment]
    track: bool
    translations: NotRequired[dict[str, Translation]]
    when: NotRequired[str]
    """Shown only to the publication's author and to staff."""


@final
class PublicationPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Publication]


@final
class PublicationFields(TypedDict):
    anonymous: NotRequired[bool | None]
    """Hide the publication's author."""
    area: NotRequired[Area | None]
    attachments: NotRequired[list[Name] | None]
    """The ids of up to 100 files that the caller uploaded."""
    attrs: NotRequired[Attributes | None]
    """The publication's attributes, which filters can read."""
    audience: NotRequired[Audience | None]
    comments: NotRequired[bool | None]
    """Whether the publication accepts comments. By default it does, unless it has a topic under `alerts/#`."""
    drill: NotRequired[bool | None]
    """Send it only to staff, wherever they are, marked as a drill. This can't be changed later."""
    expires_at: NotRequired[Moment | datetime | None]
    language: NotRequired[Language | None]
    """The language of `title` and `text`."""
    places: NotRequired[list[Name] | None]
    """The places where the publication waits for subscribers. With no `places` and no `area`, it is a broadcast."""
    priority: NotRequired[Priority | None]
    """Only staff may raise it."""
    repeat: NotRequired[Repeat | None]
    schedule: NotRequired[Schedule | None]
    standing: NotRequired[bool | None]
    """Each person gets the publication once, at the first moment that it concerns them while it is live. One with a
    topic under `alerts/#` is always standing.
    """
    starts_at: NotRequired[Moment | datetime | None]
    text: NotRequired[str | None]
    title: NotRequired[str | None]
    topics: list[Name]
    """The topics, such as `art/painting`. You do not need to create a topic first."""
    track: NotRequired[bool | None]
    """Record who received the publication, for its delivery report."""
    translations: NotRequired[dict[str, Translation] | None]
    """The publication in other languages, by language tag."""
    when: NotRequired[str | None]
    """A filter that must be true for the subscriber, such as `context.heading_deg < 45`."""


@final
class AllClearFields(TypedDict):
    """The words of an all-clear. With none, recipients are only told what was cancelled."""

    language: NotRequired[Language | None]
    """The language of `title` and `text`."""
    text: NotRequired[str | None]
    title: NotRequired[str | None]
    translations: NotRequired[dict[str, AllClearTranslation] | None]
    """The words in other languages, by language tag."""


@final
class CommentPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Comment]


@final
class CommentFields(TypedDict):
    text: str


@final
class FlagFields(TypedDict):
    reason: NotRequired[str | None]
    """What is wrong. Only staff read it."""


@final
class Delivery(TypedDict):
    """One revision of a publication in one user's inbox. Only a standing publication has revisions and times."""

    channels: list[ChannelDelivery]
    notified_at: NotRequired[Moment]
    read_at: NotRequired[Moment]
    revision: NotRequired[int]
    user: Name


@final
class DeliveryPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Delivery]


@final
class Feedback(TypedDict):
    liked: bool
    user: NotRequired[Name | None]
    """The user whose rating this is. Only a service may name another user. By default, the caller."""


@final
class Recommendation(TypedDict):
    attachments: NotRequired[list[Name]]
    attrs: Attributes
    created_at: Moment
    drill: NotRequired[bool]
    expires_at: NotRequired[Moment]
    """In a list of items, only a standing publication has it."""
    id: Name
    language: NotRequired[Language]
    """The language of `title` and `text`, if the publication says."""
    media: NotRequired[list[Attachment]]
    """The type and size of each attachment."""
    places: NotRequired[list[Name]]
    """The publication's places that the reader may see. Absent for a broadcast or an area."""
    priority: NotRequired[Priority]
    """Absent for `normal`."""
    revision: NotRequired[int]
    """From 1. Present if the publication is standing."""
    source: NotRequired[Source]
    """The author. Absent if the publication is anonymous, or the administrator published it."""
    text: NotRequired[str]
    title: NotRequired[str]
    topics: list[Name]
    area: NotRequired[Area]
    because: list[str]
    """The words that the publication shares with the profile. If there are none, the title of `like`."""
    like: NotRequired[Name]
    """The id of the most similar publication that the reader liked or received."""
    score: float
    """How similar the publication is, from 0 to 1."""


@final
class Recommendations(TypedDict):
    items: list[Recommendation]
    """The recommendations, best first."""


@final
class Outcomes(TypedDict):
    """The number of channels with each result. Each channel counts once, under its best result."""

    failed: int
    sent: int
    skipped: int
    """Not sent, because the notification was read in time, the publication was withdrawn, or the channel was
    deleted.
    """
    waiting: int


@final
class RevisionReport(TypedDict):
    """The figures of one revision. A blurred figure is absent if it is under 20."""

    approximate: NotRequired[bool]
    """The figures count hidden users too, and so are blurred and rounded to 10."""
    as_of: NotRequired[Moment]
    """The time up to which blurred figures count."""
    cancelled: NotRequired[bool]
    """The revision is the cancellation."""
    notified: NotRequired[int]
    read: NotRequired[int]
    revised_at: Moment
    revision: int
    sent: NotRequired[int]
    """How many of the users a channel has sent it to."""


@final
class DeliveryReport(TypedDict):
    """How many users received and read a publication. Unless the caller is a service, deliveries that would reveal
    where someone was are not counted.
    """

    channels: NotRequired[dict[str, Outcomes]]
    """The results for each type of channel. Absent if the publication went to no channel."""
    notified: int
    """How many users were notified."""
    read: int
    """How many of those users have read the notification."""
    revisions: NotRequired[list[RevisionReport]]
    """For a standing publication, oldest first."""


@final
class At(TypedDict):
    """Selects places by id, or all places of one kind, including those created later. Give either `places` or
    `kind`.
    """

    kind: NotRequired[Name | None]
    places: NotRequired[list[Name] | None]


SelectAs: TypeAlias = Literal["items", "count", "values"]
Select = TypedDict(
    "Select",
    {
        "among": NotRequired[list[Any] | None],
        "as": SelectAs,
        "max": NotRequired[int | None],
        "min": NotRequired[int | None],
        "of": NotRequired[Name | None],
        "top": NotRequired[int | None],
    },
)
"""What to return: the items, a count of the items or of the distinct values of `of`, or those values with their
counts.
"""
Topics: TypeAlias = Pattern | list[Pattern]
"""One topic pattern, or a list of them. The default is `#`, which matches every topic."""


@final
class QueryFields(TypedDict):
    at: NotRequired[At | None]
    """Only publications in these places or their descendants."""
    cursor: NotRequired[str | None]
    """The `cursor` of the previous page."""
    filter: NotRequired[str | None]
    """A filter that publications must match, in CQL2 text."""
    limit: NotRequired[int | None]
    """The most items to return: 1 to 1000."""
    q: NotRequired[str | None]
    """Words to search for in titles, texts, translations, attributes and ids. Each must start a word of the
    publication, ignoring case and accents. The best matches come first.
    """
    select: NotRequired[Select | None]
    topic: NotRequired[Topics | None]


@final
class ItemsFound(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Item]
    """The matching publications: newest first, or with `q`, best first."""
    partial: NotRequired[bool]
    """Present if a member's filter reached its limit of work on other members' publications. The oldest were then
    left out.
    """
    total: int
    """The number of matches on all pages together."""


@final
class CountFound(TypedDict):
    count: int
    partial: NotRequired[bool]
    """Present if a member's filter reached its limit of work, so that the oldest publications were not counted."""


@final
class ValueCount(TypedDict):
    count: int
    """How many publications have this value."""
    entity: NotRequired[Attributes]
    """The attributes of the value's entity, if it has one."""
    value: Any
    """A string, a number or a boolean."""


@final
class ValuesFound(TypedDict):
    partial: NotRequired[bool]
    """Present if a member's filter reached its limit of work, or if the values do not fit in 16 MiB."""
    values: list[ValueCount]
    """The distinct values, sorted by highest count and then by value."""


Found: TypeAlias = ItemsFound | CountFound | ValuesFound


@final
class Site(TypedDict):
    map_attribution: NotRequired[str]
    map_tiles: NotRequired[str]
    """The URL template for map tiles, with `{z}`, `{x}` and `{y}`."""
    public_url: NotRequired[str]
    """The base URL for links and QR codes."""


SourceFormat: TypeAlias = Literal["owntracks", "json"]
"""What the messages of an MQTT source hold."""


@final
class RefusedEntry(TypedDict):
    """An entry of a feed has a `url`, and an MQTT message has a `topic`."""

    cause: str
    topic: NotRequired[str]
    url: NotRequired[str]


SourceStatus: TypeAlias = Literal["waiting", "ok", "failing", "stale"]


@final
class SourceHealth(TypedDict):
    dropped: NotRequired[int]
    """For `mqtt`, how many messages and positions could not be used."""
    entries: int
    """How many entries the index had when it was last read. For `mqtt`, how many messages have come in all."""
    error: NotRequired[str]
    """Why the last poll failed."""
    failing_since: NotRequired[Moment]
    polled_at: NotRequired[Moment]
    refused: list[RefusedEntry]
    """Up to 20 entries that could not be used."""
    status: SourceStatus
    succeeded_at: NotRequired[Moment]


SourceType: TypeAlias = Literal["cap", "mqtt"]


@final
class PolledSource(TypedDict):
    every_s: NotRequired[float]
    """The time between polls. For `mqtt`, the longest time between two updates of `health`."""
    format: NotRequired[SourceFormat]
    health: SourceHealth
    id: Name
    stale_after_s: NotRequired[Amount]
    """Staff and services are notified once polls have failed for this long. By default, three times `every_s`."""
    topic: NotRequired[str]
    """An MQTT filter on the server's broker, such as `owntracks/{user}/{device}`. `{user}` and `{device}` each match
    one level, and say whose position a message is. `{device}` alone is a device's `external_id`.
    """
    type: SourceType
    url: NotRequired[str]
    """An Atom or RSS index of CAP messages, or one message."""


@final
class PolledSourcePage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[PolledSource]


@final
class SourceFields(TypedDict):
    """The fields of a source. `cap` takes `url`. `mqtt` takes `topic` and `format`, and only a service may save it."""

    every_s: NotRequired[float | None]
    """The time between polls. For `mqtt`, the longest time between two updates of `health`."""
    format: NotRequired[SourceFormat | None]
    stale_after_s: NotRequired[Amount | None]
    """Staff and services are notified once polls have failed for this long. By default, three times `every_s`."""
    topic: NotRequired[str | None]
    """An MQTT filter on the server's broker, such as `owntracks/{user}/{device}`. `{user}` and `{device}` each match
    one level, and say whose position a message is. `{device}` alone is a device's `external_id`.
    """
    type: SourceType
    url: NotRequired[str | None]
    """An Atom or RSS index of CAP messages, or one message."""


@final
class PlaceVisits(TypedDict):
    median_dwell_s: Amount | None
    """The median length of the visits that ended, within 2%. Null if fewer than five people left."""
    place: Name
    start: NotRequired[Moment]
    """When the hour or the day starts. Absent for a range."""
    visits: int
    """How many visits began."""


@final
class PlaceVisitsPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[PlaceVisits]


@final
class Who(TypedDict):
    """Selects users by id, or by group. Give either `users` or `group`."""

    group: NotRequired[Name | None]
    users: NotRequired[list[Name] | None]


@final
class Afar(TypedDict):
    """Where a subscription listens: places by id or by kind, with their descendants, or an area. Give one of
    `places`, `kind` and `geometry`.
    """

    geometry: NotRequired[Geometry | None]
    kind: NotRequired[Name | None]
    places: NotRequired[list[Name] | None]
    radius_m: NotRequired[Amount | None]


Include: TypeAlias = Literal["fix", "context", "place"]
"""What a notification about a user may carry: their `fix`, their `context`, or details of the `place`."""


@final
class MaxPer(TypedDict):
    """Allows at most `count` notifications in any period of `window_s` seconds. The rest are dropped, and counted."""

    count: int
    window_s: Amount


Event: TypeAlias = Literal["enter", "exit", "dwell", "cross", "reached", "dropped", "began", "ended"]
SubscriptionType: TypeAlias = Literal["content", "presence", "occupancy", "proximity", "related", "state"]
Subscription = TypedDict(
    "Subscription",
    {
        "at": NotRequired[At],
        "at_least": NotRequired[int],
        "channels": NotRequired[list[Name]],
        "dropped": NotRequired[int],
        "dwell_s": NotRequired[Amount],
        "expires_at": NotRequired[Moment],
        "filter": NotRequired[str],
        "for": NotRequired[Who],
        "for_s": NotRequired[Amount],
        "from": NotRequired[Afar],
        "holds": NotRequired[str],
        "id": Name,
        "include": NotRequired[list[Include]],
        "max_per": NotRequired[MaxPer],
        "on": NotRequired[list[Event]],
        "paused": NotRequired[bool],
        "repeat": NotRequired[Repeat],
        "schedule": NotRequired[Schedule],
        "select": NotRequired[Select],
        "threshold": NotRequired[float],
        "topic": NotRequired[Topics],
        "type": SubscriptionType,
        "when": NotRequired[str],
        "who": NotRequired[Who],
        "within_m": NotRequired[Amount],
    },
)


@final
class SubscriptionPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Subscription]


SubscriptionFields = TypedDict(
    "SubscriptionFields",
    {
        "at": NotRequired[At | None],
        "at_least": NotRequired[int | None],
        "channels": NotRequired[list[Name] | None],
        "dwell_s": NotRequired[Amount | None],
        "expires_at": NotRequired[Moment | datetime | None],
        "filter": NotRequired[str | None],
        "for": NotRequired[Who | None],
        "for_s": NotRequired[Amount | None],
        "from": NotRequired[Afar | None],
        "holds": NotRequired[str | None],
        "include": NotRequired[list[Include] | None],
        "max_per": NotRequired[MaxPer | None],
        "on": NotRequired[list[Event] | None],
        "repeat": NotRequired[Repeat | None],
        "schedule": NotRequired[Schedule | None],
        "select": NotRequired[Select | None],
        "threshold": NotRequired[float | None],
        "topic": NotRequired[Topics | None],
        "type": NotRequired[SubscriptionType | None],
        "when": NotRequired[str | None],
        "who": NotRequired[Who | None],
        "within_m": NotRequired[Amount | None],
    },
)
"""The fields of a subscription. Which ones apply depends on `type`. `content` takes `topic`, `filter`, `select`,
`repeat`, and `from` or `within_m`. `presence` takes `at`, `who`, `on`, `dwell_s`, `filter` and `include`.
`occupancy` takes `at`, `who`, `on` and `at_least`. `proximity` takes `who` and `within_m`. `related` takes
`topic`, `filter` and `threshold`. `state` takes `who`, `holds`, `for_s`, `on` and `include`.
"""


@final
class Topic(TypedDict):
    count: int
    """How many publications have this topic."""
    latest_at: Moment
    """When the newest of those publications was created."""
    topic: Name


@final
class TopicPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Topic]


@final
class Stop(TypedDict):
    number: NotRequired[int | None]
    """The number that a visitor keys in. It must name the same publication in all of a space's tours."""
    publication: Name


@final
class TourTranslation(TypedDict):
    text: NotRequired[str | None]
    title: NotRequired[str | None]


@final
class Tour(TypedDict):
    id: Name
    language: NotRequired[Language]
    """The language of `title` and `text`."""
    reader_language: NotRequired[Language]
    """The key in `translations` that suits the caller's language. Absent if the original does."""
    stops: list[Stop]
    """The stops, in order. A reader gets only those whose publications they may read."""
    text: NotRequired[str]
    title: str
    translations: NotRequired[dict[str, TourTranslation]]
    """The title and text in other languages, by language tag."""


@final
class TourPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Tour]


@final
class TourFields(TypedDict):
    language: NotRequired[Language | None]
    """The language of `title` and `text`."""
    stops: list[Stop]
    """The stops, in order. A reader gets only those whose publications they may read."""
    text: NotRequired[str | None]
    title: str
    translations: NotRequired[dict[str, TourTranslation] | None]
    """The title and text in other languages, by language tag."""


@final
class TourStop(TypedDict):
    item: Item
    number: NotRequired[int]


@final
class TourStops(TypedDict):
    items: list[TourStop]
    """The stops, in order."""


@final
class User(TypedDict):
    attrs: Attributes
    """The user's attributes. Filters read them as `me.KEY`, or as `user.attrs.KEY`."""
    groups: list[Name]
    guest: NotRequired[bool]
    """The user signed up without an account, and is deleted after a time without calls."""
    id: Name
    language: NotRequired[Language]
    """The language in which the user gets items and messages, where there is a translation."""
    name: NotRequired[str]
    presence_ttl_s: NotRequired[Amount]
    """Overrides the space's `presence_ttl_s` for this user."""
    role: Role
    timezone: NotRequired[Zone]
    track_retention_s: NotRequired[Amount]
    """Overrides the space's `track_retention_s` for this user. Zero keeps no history. A PUT without it keeps it."""


@final
class UserPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[User]


@final
class UserFields(TypedDict):
    attrs: NotRequired[Attributes | None]
    """The user's attributes. Filters read them as `me.KEY`, or as `user.attrs.KEY`."""
    groups: NotRequired[list[Name] | None]
    language: NotRequired[Language | None]
    """The language in which the user gets items and messages, where there is a translation."""
    name: NotRequired[str | None]
    presence_ttl_s: NotRequired[Amount | None]
    """Overrides the space's `presence_ttl_s` for this user."""
    role: NotRequired[Role | None]
    timezone: NotRequired[Zone | None]
    track_retention_s: NotRequired[Amount | None]
    """Overrides the space's `track_retention_s` for this user. Zero keeps no history. A PUT without it keeps it."""


@final
class UserAddress(TypedDict):
    id: Name
    lat: NotRequired[float]
    lon: NotRequired[float]
    name: NotRequired[str]
    """What a message calls the address, such as `Home`. By default, its id."""
    place: NotRequired[Name]


@final
class UserAddressPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[UserAddress]


@final
class AddressFields(TypedDict):
    """Where a user wants to hear of alerts while they are somewhere else. It takes `lat` and `lon`, or a `place`."""

    lat: NotRequired[float | None]
    lon: NotRequired[float | None]
    name: NotRequired[str | None]
    """What a message calls the address, such as `Home`. By default, its id."""
    place: NotRequired[Name | None]


@final
class AlertInForce(TypedDict):
    address: NotRequired[Name]
    """The user's address that it covers."""
    applies: bool
    """Whether it concerns the user now. It is false once they have left its area, and have no address there."""
    area: NotRequired[Area]
    """Absent if it has over 2000 vertices. The publication itself has the area."""
    item: Item
    place: NotRequired[Name]
    """The place in which it concerns the user."""


@final
class AlertsInForce(TypedDict):
    items: list[AlertInForce]
    """The most urgent come first."""


@final
class Blocks(TypedDict):
    items: list[Name]
    """The ids of the blocked users, sorted."""


@final
class ChannelPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Channel]


@final
class PushKeys(TypedDict):
    auth: str
    p256dh: str


@final
class ChannelFields(TypedDict):
    """The fields of a channel. Which ones apply depends on `type`. `webhook` takes `url`, `secret`, `cloud_events`
    and `batch`. `webpush` takes `endpoint` and `keys`. `email` takes `address`, and `sms` takes `number`. `fcm`
    and `apns` take `token`. `ntfy` takes `topic`, `url` and `token`. `mqtt` takes `topic`, and `nats` takes
    `subject` and `jetstream`. Only a service may create those two.
    """

    address: NotRequired[str | None]
    batch: NotRequired[int | None]
    """Send a list of up to this many notifications at a time: 1 to 100."""
    cloud_events: NotRequired[bool | None]
    """Wrap each notification as a CloudEvent."""
    default: NotRequired[bool | None]
    """A default channel gets comments, updates, and the notifications of subscriptions that list no `channels`."""
    endpoint: NotRequired[str | None]
    expirationTime: NotRequired[float | None]
    """Ignored. It is accepted so that you can send a browser's push subscription unchanged."""
    jetstream: NotRequired[bool | None]
    """Count a message as sent only when a JetStream stream has stored it."""
    keys: NotRequired[PushKeys | None]
    number: NotRequired[str | None]
    """The phone number in E.164 form, such as `+14125550100`."""
    schedule: NotRequired[Schedule | None]
    """When the channel may send. At other times, messages wait."""
    secret: NotRequired[str | None]
    """The secret that signs each webhook request: `whsec_`, followed by 24 to 64 bytes in base64."""
    subject: NotRequired[str | None]
    """The part of a NATS subject that follows `PREFIX.SPACE.`."""
    token: NotRequired[str | None]
    topic: NotRequired[str | None]
    """An ntfy topic, or the part of an MQTT topic that follows `PREFIX/SPACE/`."""
    type: ChannelType
    unless_read_s: NotRequired[float | None]
    """Wait this many seconds, and then send only the notifications that are still unread."""
    url: NotRequired[str | None]
    verified: NotRequired[bool | None]
    """A service can set this if it has already verified the address or number. No code is then sent."""


@final
class Failure(TypedDict):
    """A send that was given up."""

    at: Moment
    reason: str
    seq: int
    """The `seq` of the notification that was not sent."""


@final
class FailurePage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Failure]


@final
class Resend(TypedDict):
    seq: NotRequired[int | None]
    """Resend only the notification with this `seq`. By default, all that were given up."""


@final
class TestResult(TypedDict):
    error: NotRequired[str]
    """Why the test was not sent."""
    sent: bool


@final
class Verification(TypedDict):
    code: NotRequired[str | None]
    """The code that was sent to the address. Leave it out to have a new code sent."""


@final
class Device(TypedDict):
    external_id: NotRequired[Name]
    """What another system calls the device, such as a tracker's IMEI. It is unique in the space, and only a service
    may change it.
    """
    id: Name
    priority: NotRequired[int]
    """Of the devices that have been heard lately, only the highest moves the user."""
    stale_after_s: NotRequired[Amount]
    """For how long after each of its reports the device outranks lower ones."""


@final
class DevicePage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Device]


@final
class DeviceFields(TypedDict):
    """One of the things that report where a user is. A device that has no record has these defaults."""

    external_id: NotRequired[Name | None]
    """What another system calls the device, such as a tracker's IMEI. It is unique in the space, and only a service
    may change it.
    """
    priority: NotRequired[int | None]
    """Of the devices that have been heard lately, only the highest moves the user."""
    stale_after_s: NotRequired[Amount | None]
    """For how long after each of its reports the device outranks lower ones."""


@final
class ItemPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Item]


@final
class Withdrawn(TypedDict):
    """A publication that was deleted, or whose audience no longer includes the reader."""

    id: NotRequired[Name]
    withdrawn: bool


ListedItem: TypeAlias = Item | Withdrawn


@final
class ContentNotification(TypedDict):
    """Publications that match a subscription. It has one of `items`, `count` and `values`, depending on the
    subscription's `select`.
    """

    at: Moment
    """When the notification was created, by the server's clock."""
    order: int
    """The position of the command that caused the notification. It increases with each command in a space. It is not
    a time.
    """
    seq: int
    """The notification's number in the user's inbox: 1, 2, 3 and so on."""
    subscription: NotRequired[str]
    """The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    group or a share.
    """
    address: NotRequired[Name]
    """The reader's address that a standing publication covers."""
    count: NotRequired[int]
    items: NotRequired[list[ListedItem]]
    place: NotRequired[Name]
    """The place where the publications are. Absent for a broadcast or an area."""
    total: NotRequired[int]
    """The total number of items. At most 1000 items, or 4 MiB, are listed. With `values`, this is present only if
    some values were left out.
    """
    type: Literal["content"]
    values: NotRequired[list[ValueCount]]


Cause: TypeAlias = Literal["moved", "place_changed", "appeared", "lost"]


@final
class TimedFix(TypedDict):
    """A fix, with its time."""

    accuracy_m: NotRequired[Amount]
    at: Moment
    device: NotRequired[Name]
    heading_deg: NotRequired[Amount]
    lat: float
    level: NotRequired[Number]
    lon: float
    speed_mps: NotRequired[Amount]
    """Only in a track, and if the caller may read the user's context. So are `heading_deg` and `device`."""


@final
class PlaceDetails(TypedDict):
    """A place as it was when the event happened."""

    attrs: Attributes
    id: Name
    kind: NotRequired[Name]
    name: NotRequired[str]


@final
class PresenceNotification(TypedDict):
    at: Moment
    """When the notification was created, by the server's clock."""
    order: int
    """The position of the command that caused the notification. It increases with each command in a space. It is not
    a time.
    """
    seq: int
    """The notification's number in the user's inbox: 1, 2, 3 and so on."""
    subscription: NotRequired[str]
    """The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    group or a share.
    """
    cause: NotRequired[Cause]
    """What caused an enter or an exit."""
    context: NotRequired[Attributes]
    """With `include`: the user's context then."""
    duration_s: NotRequired[Amount]
    """For an exit: how long the visit lasted, as far as the subscriber could see it. With the cause `lost`, the
    visit ends at the last report.
    """
    event: Event
    fix: NotRequired[TimedFix]
    """With `include`: the user's fix when the event happened."""
    last_seen_at: NotRequired[Moment]
    """For an exit with the cause `lost`: the time of the user's last report. Only services get it."""
    occurred_at: Moment
    """The time of the report."""
    place: Name
    place_details: NotRequired[PlaceDetails]
    """With `include`: the place then."""
    type: Literal["presence"]
    user: Name


@final
class StateNotification(TypedDict):
    """A state subscription's `holds` has become true of a user, or is true no longer."""

    at: Moment
    """When the notification was created, by the server's clock."""
    order: int
    """The position of the command that caused the notification. It increases with each command in a space. It is not
    a time.
    """
    seq: int
    """The notification's number in the user's inbox: 1, 2, 3 and so on."""
    subscription: NotRequired[str]
    """The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    group or a share.
    """
    cause: NotRequired[Cause]
    """Only `lost`: the state has ended because the subscriber no longer sees the user."""
    context: NotRequired[Attributes]
    """With `include`: the user's context then."""
    duration_s: NotRequired[Amount]
    """For `ended`: how long `holds` was true."""
    event: Event
    fix: NotRequired[TimedFix]
    """With `include`: the user's fix when the notification was made."""
    occurred_at: Moment
    """When `holds` became true, or ceased to be."""
    places: NotRequired[list[PlaceDetails]]
    """With `include`: the places that the user was then in, outermost first."""
    type: Literal["state"]
    user: Name


@final
class OccupancyNotification(TypedDict):
    at: Moment
    """When the notification was created, by the server's clock."""
    order: int
    """The position of the command that caused the notification. It increases with each command in a space. It is not
    a time.
    """
    seq: int
    """The notification's number in the user's inbox: 1, 2, 3 and so on."""
    subscription: NotRequired[str]
    """The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    group or a share.
    """
    count: int
    event: Event
    place: Name
    type: Literal["occupancy"]


Nearness: TypeAlias = Literal["near", "far"]


@final
class ProximityNotification(TypedDict):
    at: Moment
    """When the notification was created, by the server's clock."""
    order: int
    """The position of the command that caused the notification. It increases with each command in a space. It is not
    a time.
    """
    seq: int
    """The notification's number in the user's inbox: 1, 2, 3 and so on."""
    subscription: NotRequired[str]
    """The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    group or a share.
    """
    distance_m: NotRequired[Amount]
    """The distance between the two users. Absent if the location of either was lost."""
    event: Nearness
    type: Literal["proximity"]
    user: Name


Revision: TypeAlias = Literal["changed", "cancelled"]


@final
class UpdateNotification(TypedDict):
    at: Moment
    """When the notification was created, by the server's clock."""
    order: int
    """The position of the command that caused the notification. It increases with each command in a space. It is not
    a time.
    """
    seq: int
    """The notification's number in the user's inbox: 1, 2, 3 and so on."""
    subscription: NotRequired[str]
    """The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    group or a share.
    """
    address: NotRequired[Name]
    """The reader's address that a standing publication covered."""
    cancels: NotRequired[str]
    """The title of what was cancelled."""
    event: Revision
    items: NotRequired[list[ListedItem]]
    """The publication, if it changed. For a cancellation with an all-clear, the publication in those words."""
    priority: NotRequired[Priority]
    """How urgently the update of a standing publication was sent. Absent for `normal`."""
    publication: Name
    type: Literal["update"]


RelatedItem: TypeAlias = Recommendation | Withdrawn


@final
class RelatedNotification(TypedDict):
    at: Moment
    """When the notification was created, by the server's clock."""
    order: int
    """The position of the command that caused the notification. It increases with each command in a space. It is not
    a time.
    """
    seq: int
    """The notification's number in the user's inbox: 1, 2, 3 and so on."""
    subscription: NotRequired[str]
    """The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    group or a share.
    """
    items: list[RelatedItem]
    """One publication, with its `score` and `because`."""
    type: Literal["related"]


@final
class CommentNotification(TypedDict):
    at: Moment
    """When the notification was created, by the server's clock."""
    order: int
    """The position of the command that caused the notification. It increases with each command in a space. It is not
    a time.
    """
    seq: int
    """The notification's number in the user's inbox: 1, 2, 3 and so on."""
    subscription: NotRequired[str]
    """The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    group or a share.
    """
    publication: Name
    text: NotRequired[str]
    type: Literal["comment"]
    user: NotRequired[Name]
    withdrawn: NotRequired[bool]
    """Replaces `user` and `text` once the comment is deleted, or the reader may no longer see it."""


GroupEvent: TypeAlias = Literal["joined"]


@final
class GroupNotification(TypedDict):
    """Someone joined a group that the reader made."""

    at: Moment
    """When the notification was created, by the server's clock."""
    order: int
    """The position of the command that caused the notification. It increases with each command in a space. It is not
    a time.
    """
    seq: int
    """The notification's number in the user's inbox: 1, 2, 3 and so on."""
    subscription: NotRequired[str]
    """The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    group or a share.
    """
    event: GroupEvent
    group: Name
    name: NotRequired[str]
    """The user's name, while the two share a group."""
    type: Literal["group"]
    user: Name


ShareEvent: TypeAlias = Literal["paused"]


@final
class ShareNotification(TypedDict):
    """The server was restored from a backup. The reader's shares are paused until they are saved again."""

    at: Moment
    """When the notification was created, by the server's clock."""
    order: int
    """The position of the command that caused the notification. It increases with each command in a space. It is not
    a time.
    """
    seq: int
    """The notification's number in the user's inbox: 1, 2, 3 and so on."""
    subscription: NotRequired[str]
    """The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    group or a share.
    """
    event: ShareEvent
    shares: list[Name]
    """The ids of the first 100 paused shares, sorted."""
    type: Literal["share"]


SourceEvent: TypeAlias = Literal["stale", "recovered"]


@final
class SourceNotification(TypedDict):
    """For staff and services: a source has gone stale, or has recovered."""

    at: Moment
    """When the notification was created, by the server's clock."""
    order: int
    """The position of the command that caused the notification. It increases with each command in a space. It is not
    a time.
    """
    seq: int
    """The notification's number in the user's inbox: 1, 2, 3 and so on."""
    subscription: NotRequired[str]
    """The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
    group or a share.
    """
    event: SourceEvent
    source: Name
    type: Literal["source"]


Notification: TypeAlias = (
    ContentNotification
    | PresenceNotification
    | StateNotification
    | OccupancyNotification
    | ProximityNotification
    | UpdateNotification
    | RelatedNotification
    | CommentNotification
    | GroupNotification
    | ShareNotification
    | SourceNotification
)


@final
class InboxPage(TypedDict):
    gap: NotRequired[bool]
    """Some notifications that directly follow `after` have expired, or the inbox was rewound."""
    last_seq: int
    """The last `seq` in the inbox."""
    next: int
    """The value to send as `after` in the next call."""
    notifications: list[Notification]
    read_seq: int
    """The `seq` up to which the user has marked the inbox as read."""
    rewound: NotRequired[bool]
    """The inbox was restored from a backup that is older than the cursor. `next` may then be below `after`."""


@final
class ReadMark(TypedDict):
    seq: int
    """Marks all notifications up to this `seq` as read. The mark never moves back."""


@final
class LanguageFields(TypedDict):
    language: NotRequired[Language | None]


@final
class Link(TypedDict):
    destination: NotRequired[Destination]
    expires_at: NotRequired[Moment]
    """By default, a day from now."""
    id: Name
    name: NotRequired[str]
    """The page's heading, such as `Order 1042`. The page shows no name of the user's."""
    only_in: NotRequired[list[Name]]
    """The link shows the user only while they are in these places."""


@final
class LinkPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Link]


@final
class LinkFields(TypedDict):
    destination: NotRequired[Destination | None]
    expires_at: NotRequired[Moment | datetime | None]
    """By default, a day from now."""
    name: NotRequired[str | None]
    """The page's heading, such as `Order 1042`. The page shows no name of the user's."""
    only_in: NotRequired[list[Name] | None]
    """The link shows the user only while they are in these places."""


@final
class NewLink(TypedDict):
    """The URL and the token are shown only this once, because the server stores only the token's hash."""

    id: Name
    token: str
    """It can read the user's location, and nothing else."""
    url: str
    """A page that shows the user on a map."""


@final
class Reported(TypedDict):
    gap: NotRequired[bool]
    """Some notifications that directly follow `after` have expired."""
    last_seq: int
    """The last `seq` in the user's inbox after the report was applied."""
    notifications: list[Notification]
    """At most 1000 notifications. If the last one's `seq` is below `last_seq`, read the rest from the inbox."""
    places: list[Name]
    """The places that the user is now in, sorted by id."""
    status: ReportStatus


@final
class ReportProblems(TypedDict):
    items: list[ReportProblem]
    """The last 20 problems, newest first."""


@final
class ProfileTerm(TypedDict):
    term: str
    weight: float


@final
class Profile(TypedDict):
    disliked: list[Name]
    liked: list[Name]
    """The ids of the publications that the user liked, newest first."""
    terms: list[ProfileTerm]
    """The terms with the most weight in the profile, as they were written. The highest weight comes first."""


@final
class Share(TypedDict):
    context: NotRequired[bool]
    """Share the user's context and attributes too."""
    expires_at: NotRequired[Moment]
    groups: NotRequired[list[Name]]
    history: NotRequired[bool]
    """Share the user's history too, from now on. It can't be combined with `only_in`."""
    id: Name
    only_in: NotRequired[list[Name]]
    """The share applies only while the user is in these places, and shows only these places and their descendants."""
    paused: NotRequired[bool]
    """True after a restore from a backup. The share shows nothing until it is saved again."""
    public: bool
    """Share the location with everyone in the space."""
    users: NotRequired[list[Name]]


@final
class SharePage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Share]


@final
class ShareFields(TypedDict):
    """Who may see where a user is."""

    context: NotRequired[bool | None]
    """Share the user's context and attributes too."""
    expires_at: NotRequired[Moment | datetime | None]
    groups: NotRequired[list[Name] | None]
    history: NotRequired[bool | None]
    """Share the user's history too, from now on. It can't be combined with `only_in`."""
    only_in: NotRequired[list[Name] | None]
    """The share applies only while the user is in these places, and shows only these places and their descendants."""
    public: NotRequired[bool | None]
    """Share the location with everyone in the space."""
    users: NotRequired[list[Name] | None]


@final
class HeldState(TypedDict):
    """A user of whom a state holds now: its subscription has sent `began`, and not yet `ended`."""

    since: Moment
    """When `holds` became true."""
    subscription: Name
    user: Name


@final
class HeldStatePage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[HeldState]


TrackStop = TypedDict(
    "TrackStop",
    {
        "lat": float,
        "lon": float,
        "places": list[Name],
        "duration_s": Amount,
        "from": Moment,
        "to": Moment,
    },
)
"""A run of fixes that stay close to the first. It is at the mean of those fixes."""


@final
class TrackStopPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[TrackStop]


TokenScope: TypeAlias = Literal["full", "report", "report_and_friends"]
"""What a token may do. `full`: everything that its user may do. `report`: only report its user's location.
`report_and_friends`: report, and also get the friends' locations in the answer to OwnTracks.
"""


@final
class Token(TypedDict):
    created_at: Moment
    device: NotRequired[Name]
    expires_at: NotRequired[Moment]
    id: Name
    name: NotRequired[str]
    scope: TokenScope


@final
class TokenPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Token]


@final
class TokenFields(TypedDict):
    device: NotRequired[Name | None]
    """The user's device that every report with this token comes from."""
    expires_at: NotRequired[Moment | datetime | None]
    """When the token expires. By default, it lasts until it is revoked."""
    name: NotRequired[str | None]
    """A name that says what the token is for, such as the device that holds it."""
    scope: NotRequired[TokenScope | None]


@final
class NewToken(TypedDict):
    id: Name
    token: str
    """The token. It is shown only this once, because the server stores only its hash."""


@final
class TimedFixPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[TimedFix]


@final
class Spot(TypedDict):
    """Where a user stood still, or where a trip starts or ends."""

    lat: float
    lon: float
    places: list[Name]
    """The places that the user was in, sorted by id."""


Trip = TypedDict(
    "Trip",
    {
        "distance_m": Amount,
        "duration_s": Amount,
        "end": Spot,
        "from": Moment,
        "start": Spot,
        "to": Moment,
    },
)
"""What lies between two stops, before the first or after the last."""


@final
class TripPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Trip]


Visit = TypedDict(
    "Visit",
    {
        "duration_s": Amount,
        "from": Moment,
        "kind": NotRequired[Name],
        "lost": NotRequired[bool],
        "name": NotRequired[str],
        "ongoing": NotRequired[bool],
        "place": Name,
        "to": Moment,
        "user": Name,
    },
)
"""The part of one visit that lies in the time that was asked for."""


@final
class VisitPage(TypedDict):
    cursor: str | None
    """Send this as `cursor` to get the next page. Null on the last page."""
    items: list[Visit]
