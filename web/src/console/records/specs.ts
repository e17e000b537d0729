// The writable fields of each record. A test holds them against the OpenAPI document.

import type { FieldSpec } from "./draft";

function field(name: string, label: string, kind: FieldSpec["kind"], more: Partial<FieldSpec> = {}): FieldSpec {
  return { name, label, kind, ...more };
}

const advanced = (...specs: FieldSpec[]): FieldSpec[] => specs.map((spec) => ({ ...spec, isAdvanced: true }));
const of = (types: string, ...specs: FieldSpec[]): FieldSpec[] =>
  specs.map((spec) => ({ ...spec, types: types.split(" ") }));

const attrs = field("attrs", "Attributes", "json", { hint: 'JSON: {"artists": ["Ada Marsh"]}' });
const timezone = field("timezone", "Time zone", "text", { hint: "Such as Europe/Berlin" });
const presenceTtl = field("presence_ttl_s", "Nowhere after this many silent seconds", "number");
const expiry = field("expires_at", "Expires", "time");
const schedule = field("schedule", "Schedule", "json", {
  hint: '{"windows": [{"days": ["fri"], "from": "09:00", "to": "17:00"}]}',
});
const repeat = field("repeat", "Repeat", "json", { hint: '"once" or {"after_s": 3600}' });
const condition = field("when", "Only when", "condition", {
  hint: "A condition on the reader: context.activity = 'walking'",
});
const audience = [
  field("audience.users", "Only for these users", "users"),
  field("audience.groups", "Only for these groups", "list"),
];
const title = field("title", "Title", "text");
const text = field("text", "Text", "long");
const files = field("attachments", "Pictures, audio and video", "files");
const translated = (...parts: FieldSpec[]): FieldSpec[] => [
  field("language", "Written in", "language"),
  field("translations", "Translations", "translations", { parts }),
];

export const PUBLIC_POSTS: [string, string][] = [
  ["open", "Show at once"],
  ["review", "Hold until staff approve them"],
  ["off", "Turn off"],
];

const PRIORITIES: [string, string][] = [
  ["normal", "Normal"],
  ["high", "High: marked as urgent"],
  ["critical", "Critical: goes first, even in quiet hours"],
];

export const SPACE = [
  field("guests", "Let guests in", "flag", { hint: "Anyone who scans a room's QR code becomes a member." }),
  field("public_posts", "Visitors' public posts", "choice", { choices: PUBLIC_POSTS }),
  timezone,
  ...advanced(
    field("guests_per_minute", "New guests a minute", "number"),
    field("guest_idle_s", "Delete a guest after this many idle seconds", "number"),
    field("max_accuracy_m", "Ignore fixes vaguer than (m)", "number"),
    presenceTtl,
    field("inbox_retention_s", "Keep notifications for (s)", "number"),
    field("track_retention_s", "Keep location history for (s)", "number", { hint: "With 0, none is kept." }),
    field("visit_retention_s", "Forget a visit count after (s)", "number"),
    field("member_rate_per_s", "A member's calls a second", "number"),
    field("topic_rules", "Topic rules", "json", {
      hint: 'alerts/# and art/# are for staff, unless: [{"topic": "alerts/#", "groups": ["wardens"]}]',
    }),
    field("cap_feed", "Publish alerts as a CAP feed", "json", { hint: '{"sender": "alerts@county.example"}' }),
    field("templates", "Wording of messages", "json"),
  ),
];

export const USER = [
  field("name", "Name", "text"),
  field("role", "Role", "choice", { choices: ["member", "staff", "service"] }),
  field("groups", "Groups", "list"),
  field("language", "Language", "language", {
    hint: "They get items and messages in it, where there is a translation.",
  }),
  ...advanced(
    attrs,
    timezone,
    presenceTtl,
    field("track_retention_s", "Keep location history for (s)", "number", {
      hint: "It overrides the space's. With 0, none is kept.",
    }),
  ),
];

export const PLACE = [
  field("name", "Name", "text"),
  field("kind", "Kind", "text", { hint: "Such as gallery or depot" }),
  field("radius_m", "Radius (m)", "number"),
  field("level", "Level", "number", { hint: "With a level, only a fix on that level enters it." }),
  field("parent", "Inside the place", "place"),
  ...translated(field("name", "Name", "text")),
  ...advanced(
    field("aliases", "Aliases", "list"),
    field("geometry", "Geometry", "json", { hint: "GeoJSON, longitude first" }),
    field("exit_margin_m", "Exit margin (m)", "number"),
    field("settle_s", "Settle for (s)", "number"),
    field("exclusive", "Exclusive among its siblings", "flag"),
    attrs,
    ...audience,
    expiry,
  ),
];

export const PUBLICATION = [
  title,
  text,
  field("topics", "Topics", "list", { isRequired: true }),
  field("places", "Waits in these places", "places"),
  expiry,
  files,
  ...translated(title, text, files),
  ...advanced(
    attrs,
    field("area", "Area", "json", { hint: '{"geometry": …, "radius_m": …}' }),
    ...audience,
    field("audience.where", "Only for users where", "condition", { hint: "me.clearance >= 3" }),
    condition,
    field("starts_at", "Starts", "time"),
    schedule,
    repeat,
    field("priority", "Priority", "choice", { choices: PRIORITIES }),
    field("standing", "Stands until it ends", "json", { hint: "true or false. By default true only for an alert." }),
    field("drill", "This is a drill", "flag", { hint: "Only staff get it. It can't be made into a real alert." }),
    field("anonymous", "Hide its author", "flag"),
    field("track", "Keep a delivery report", "flag"),
    field("comments", "Takes comments", "json", { hint: "true or false. By default true, except for an alert." }),
  ),
];

export const WORK = [
  { ...title, isRequired: true },
  field("attrs.artists", "Artists", "list"),
  field("attrs.attribution", "Attribution", "text", {
    hint: "Shown instead of the artists, such as “After Ada Marsh”",
  }),
  field("places", "Room", "room"),
  files,
  { ...text, hint: "The label that visitors read" },
  ...translated(title, text, files),
  ...advanced(
    field("attrs.dated", "Date, as written", "text", { hint: "Such as “c. 1895”" }),
    field("attrs.year_from", "Earliest year", "number"),
    field("attrs.year_to", "Latest year", "number"),
    field("attrs.accession_number", "Accession number", "text"),
    field("attrs.credit_line", "Credit line", "text"),
    field("attrs.url", "Link", "text", { hint: "The work's page on your website" }),
  ),
];

export const TOUR = [
  { ...title, isRequired: true },
  text,
  field("stops", "Stops", "stops"),
  ...translated(title, text),
];

const topics = field("topic", "Topics", "list", { hint: "One pattern a line, such as art/#" });
const filter = field("filter", "Filter", "filter");
const content = advanced(
  field("select", "Select", "json", { hint: '{"as": "count"} or {"as": "values", "of": "artists"}' }),
  repeat,
  field("within_m", "Also within (m)", "number"),
  field("from", "Listen from afar to", "json", { hint: '{"places": ["lobby"]}' }),
);
const limits = advanced(
  condition,
  schedule,
  field("max_per", "At most", "json", { hint: '{"count": 5, "window_s": 3600}' }),
  expiry,
);

export const SHARED_SUBSCRIPTION = [
  topics,
  filter,
  field("for.group", "Only for this group", "text"),
  ...advanced(field("for.users", "Only for these users", "users")),
  ...content,
  ...limits,
];

export const SUBSCRIPTION = [
  field("type", "Type", "choice", { choices: ["content", "presence", "occupancy", "proximity", "state", "related"] }),
  ...of("content related", topics, filter),
  ...of("content", ...content),
  ...of(
    "presence occupancy proximity state",
    field("who.group", "Watch this group", "text"),
    field("who.users", "Or these users", "users"),
  ),
  ...of(
    "presence occupancy",
    field("at.kind", "In places of this kind", "text"),
    field("at.places", "Or in these places", "places"),
  ),
  ...of(
    "state",
    field("holds", "While this is true", "text", { isRequired: true, hint: "user.context.battery < 20" }),
    field("for_s", "For at least (s)", "number"),
  ),
  ...of(
    "presence occupancy state",
    field("on", "Events", "list", {
      hint: "One a line: enter, exit, dwell, cross; or reached, dropped; or began, ended",
    }),
  ),
  ...of("presence", ...advanced(field("filter", "Only if", "text", { hint: "place.van = user.id" }))),
  ...of(
    "presence state",
    ...advanced(field("include", "Include", "list", { hint: "One a line: fix, context, place" })),
  ),
  ...of("presence", field("dwell_s", "Dwell after (s)", "number")),
  ...of("occupancy", field("at_least", "At least", "number", { isRequired: true })),
  ...of("proximity", field("within_m", "Within (m)", "number", { isRequired: true })),
  ...of("related", field("threshold", "Threshold", "number")),
  ...limits,
  ...advanced(field("channels", "Channels", "list")),
];

export const DEVICE = [
  field("priority", "Priority", "number", {
    hint: "Of the devices that were heard lately, the highest gives the position.",
  }),
  field("external_id", "External id", "text", { hint: "What Traccar calls it, such as a tracker's IMEI" }),
  field("stale_after_s", "Give way after this many silent seconds", "number", { hint: "By default, 300" }),
];

const unread = { hint: "It is never shown again. To keep it, leave this empty." };

export const CHANNEL = [
  field("type", "Type", "choice", {
    choices: ["webhook", "ntfy", "email", "sms", "webpush", "fcm", "apns", "mqtt", "nats"],
  }),
  ...of("webhook", field("url", "URL", "text", { isRequired: true })),
  ...of(
    "webhook",
    field("secret", "Secret", "secret", { ...unread, hint: `whsec_ and 24 to 64 bytes in base64. ${unread.hint}` }),
  ),
  ...of(
    "webhook",
    ...advanced(field("cloud_events", "Wrap in CloudEvents", "flag"), field("batch", "Batch size", "number")),
  ),
  ...of(
    "ntfy",
    field("topic", "Topic", "text", unread),
    field("url", "Server", "text", { hint: "ntfy.sh takes 250 messages a day, for all users together." }),
    field("token", "Access token", "secret"),
  ),
  ...of("email", field("address", "Address", "text", { isRequired: true })),
  ...of("sms", field("number", "Number", "text", { isRequired: true })),
  ...of("email sms", field("verified", "I have checked that it is theirs", "flag")),
  ...of("webpush", field("endpoint", "Endpoint", "text", unread), field("keys", "Keys", "json", unread)),
  ...of("fcm apns", field("token", "Device token", "secret", unread)),
  ...of("mqtt", field("topic", "Topic", "text", { isRequired: true, hint: "It follows the space's prefix." })),
  ...of(
    "nats",
    field("subject", "Subject", "text", { isRequired: true, hint: "It follows the space's prefix." }),
    field("jetstream", "Wait until JetStream has stored it", "flag"),
  ),
  field("default", "Gets whatever names no channel", "flag"),
  ...advanced(schedule, field("unless_read_s", "Only if still unread after (s)", "number")),
];
