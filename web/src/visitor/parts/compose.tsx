// Leaving a note, posting a picture, and editing either.

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { type Publication, type PublicationFields, randomId, WaypostError } from "waypost";
import { Opener } from "../../ui/dialog";
import { useDraftState } from "../../ui/drafts";
import { type Choice, Form, Input, isBlank, Select, TextArea } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import type { Submission } from "../../ui/submission";
import { Mistake } from "../errors";
import { isUnder, NEARBY_M, NOTES } from "../filters";
import { companions, groupName, groups, nameOf } from "../state/groups";
import { version } from "../state/live";
import { hasExpired, myPosts, publicPosts } from "../state/posts";
import { api, myId, session } from "../state/session";
import { showToast } from "../state/toast";
import { placeName, room, whereabouts } from "../state/whereabouts";
import { knownTopics, topicsIn } from "../topics";
import { words } from "../words";
import { readersOf } from "./post-tags";
import { formatTime } from "./time";

const HOUR_MS = 3_600_000;
const say = words.compose;
/** An audience's choice is its JSON. */
const EVERYONE = "null";
const UNCHANGED = "unchanged";
const EXPIRIES: Choice[] = [
  ["1", say.hour],
  ["24", say.day],
  ["168", say.week],
  ["", say.forever],
];
const STAFF_TOPICS = ["art", "alerts"];

/** With `topic`, even an empty one, it starts as a picture on topics. It is left out if she could post to no one. */
export function Compose({ topic }: { topic?: string }): JSX.Element | null {
  const [title, rule] = [topic === undefined ? say.note : say.picture, publicPosts()];
  if (!rule || (rule === "off" && (topic !== undefined || audiences().length === 0))) return null;
  return (
    <Opener class="primary" title={title} label={[<Icon key="icon" name="plus" />, title]} draft={`${title} ${topic}`}>
      {(close) => <Composer topic={topic} onDone={close} />}
    </Opener>
  );
}

export function EditPost({ post }: { post: Publication }): JSX.Element {
  return (
    <Opener label={say.edit} title={say.edit} draft={`edit ${post.id}`}>
      {(close) => <Composer old={post} onDone={close} />}
    </Opener>
  );
}

/** Where a note that is left here would wait. */
function spot(): { label: string; fields: object } | undefined {
  const { lat, lon } = whereabouts.value ?? {};
  if (room.value) return { label: say.inRoom({ room: placeName(room.value) }), fields: { places: [room.value] } };
  const area = { geometry: { type: "Point", coordinates: [lon, lat] }, radius_m: NEARBY_M };
  return lat === undefined ? undefined : { label: say.nearby, fields: { area } };
}

function audiences(): Choice[] {
  const assigned = session.value?.user.groups.filter((id) => !id.startsWith("~")) ?? [];
  const groupIds = [...(groups.value?.map(({ id }) => id) ?? []), ...assigned];
  return [
    ...groupIds.map((id): Choice => [JSON.stringify({ groups: [id] }), groupName(id)]),
    // With its author, who could not find it otherwise.
    ...companions().map((id): Choice => [JSON.stringify({ users: [id, myId()] }), nameOf(id)]),
    ...(publicPosts() === "off" ? [] : [[EVERYONE, say.everyone] as const]),
  ];
}

/** The chosen audience stays a choice when it is no longer offered, or the form would show one and send another. */
function audienceChoices(chosen: string): Choice[] {
  const [offered, readers] = [audiences(), readersOf({ audience: JSON.parse(chosen) })];
  if (offered.some(([value]) => value === chosen)) return offered;
  const label = readers.join(", ") || say.everyone;
  return [[chosen, label], ...offered.filter(([, other]) => other !== label)];
}

/** Each file is uploaded once, however often its form is sent. */
const uploadKeys = new WeakMap<File, string>();
const uploads = new WeakMap<File, string>();

async function upload(file: File): Promise<string> {
  const idempotencyKey = uploadKeys.get(file) ?? randomId();
  uploadKeys.set(file, idempotencyKey);
  const id = uploads.get(file) ?? (await api().postAttachment(file, { idempotencyKey })).id;
  uploads.set(file, id);
  return id;
}

function patchOf({ topics, text, attachments, audience, expires_at }: PublicationFields): Record<string, unknown> {
  const listed = audience ? { users: null, groups: null, ...audience } : null;
  return { topics, text: text ?? null, attachments, audience: listed, expires_at: expires_at ?? null };
}

interface ComposerProps {
  topic?: string | undefined;
  /** The post that is edited. It stays where it was left. */
  old?: Publication;
  onDone: () => void;
}

function Composer({ topic, old, onDone }: ComposerProps): JSX.Element {
  const [[here], isNote] = [useState(() => (old ? undefined : spot())), topic === undefined];
  const oldTopics = old?.topics.filter((each) => each !== NOTES);
  const keptUntil = old && !hasExpired(old) ? old.expires_at : undefined;
  const firstAudience = old ? JSON.stringify(old.audience ?? null) : (isNote && audiences()[0]?.[0]) || EVERYONE;
  const [text, setText] = useDraftState("text", old?.text ?? "");
  const [where, setWhere] = useDraftState("where", isNote ? "here" : "topics");
  const [topics, setTopics] = useDraftState("topics", oldTopics?.join(", ") ?? topic ?? "");
  const [audience, setAudience] = useDraftState("audience", firstAudience);
  const [hours, setHours] = useDraftState("hours", keptUntil ? UNCHANGED : (old ? old.expires_at : isNote) ? "24" : "");
  const [file, setFile] = useDraftState<File | undefined>("file", undefined);
  const [kept, setKept] = useDraftState("attachments", old?.attachments ?? []);
  const known = useLoad(knownTopics).value?.map((each) => each.topic);
  const isPlaced = old ? !!(old.places || old.area) : where === "here" && !!here;
  const isPublic = readersOf({ audience: JSON.parse(audience) }).length === 0;

  function chosenTopics(): string[] {
    const chosen = isPlaced ? (oldTopics ?? []) : topicsIn(topics);
    // Those whom it is for get it through `notes`, though they follow none of its topics.
    if (isPlaced || !isPublic) return [...new Set([...chosen, NOTES])];
    if (chosen.some((each) => isUnder(each, NOTES))) throw new Mistake(say.isForEveryone);
    if (chosen.length === 0) throw new Mistake(say.needsTopic);
    return chosen;
  }

  function save(body: PublicationFields, submission: Submission): Promise<Publication> {
    if (old) return api().patchPublication(old.id, patchOf(body));
    const revise = ({ id }: Publication): Promise<Publication> => api().putPublication(id, body);
    return submission.create(body, (each, options) => api().postPublication(each, options), revise);
  }

  async function post(submission: Submission): Promise<void> {
    if (isBlank(text) && !file && kept.length === 0) throw new Mistake(say.isEmpty);
    const expiry = (): string | undefined =>
      hours ? new Date(Date.now() + Number(hours) * HOUR_MS).toISOString() : undefined;
    const body = {
      ...(isPlaced && here?.fields),
      topics: chosenTopics(),
      text: isBlank(text) ? undefined : text.trim(),
      attachments: file ? [await upload(file)] : kept,
      audience: JSON.parse(audience),
      expires_at: hours === UNCHANGED ? old?.expires_at : expiry(),
    };
    const saved = await save(body, submission).catch((error: unknown) => {
      const reserved = body.topics.find((each) => STAFF_TOPICS.some((root) => isUnder(each, root)));
      const isForbidden = error instanceof WaypostError && error.code === "forbidden";
      throw isForbidden && reserved ? new Mistake(say.isReserved({ topic: reserved })) : error;
    });
    await myPosts.reload();
    version.value++;
    onDone();
    if (saved.held) showToast(words.moderation.sentForReview);
  }

  const expiries: Choice[] = keptUntil
    ? [[UNCHANGED, say.until({ when: formatTime(keptUntil) })], ...EXPIRIES]
    : EXPIRIES;
  const typed = /^.*[,#]\s*/s.exec(topics)?.[0] ?? "";
  const choose = (chosen: File | undefined): void => {
    setFile(chosen);
    setKept([]);
  };
  return (
    <Form submit={old ? say.save : say.submit} onSubmit={post}>
      <TextArea label={say.text} value={text} onValue={setText} />
      <PhotoField chosen={file?.name ?? (kept.length > 0 ? say.photo : undefined)} onChoose={choose} />
      {here && (
        <Select
          label={say.where}
          value={where}
          onValue={setWhere}
          choices={[
            ["here", here.label],
            ["topics", say.onTopics],
          ]}
        />
      )}
      {!isPlaced && (
        <Input
          label={say.topics}
          hint={say.topicsHint}
          value={topics}
          onValue={setTopics}
          suggestions={known?.map((each) => typed + each)}
          required={isPublic}
        />
      )}
      <div class="pair">
        <Select label={say.audience} value={audience} onValue={setAudience} choices={audienceChoices(audience)} />
        <Select label={say.expiry} value={hours} onValue={setHours} choices={expiries} />
      </div>
      <p class="hint">{isPublic && publicPosts() === "review" ? words.moderation.willBeReviewed : say.staffCanRead}</p>
    </Form>
  );
}

/** A file input can't be given its file again, so a draft's photo is shown by name. */
function PhotoField({
  chosen,
  onChoose,
}: {
  chosen: string | undefined;
  onChoose: (file: File | undefined) => void;
}): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      {chosen === undefined ? (
        <>
          <label for={id}>{say.photo}</label>
          <input id={id} type="file" accept="image/*" onChange={(event) => onChoose(event.currentTarget.files?.[0])} />
        </>
      ) : (
        <div class="bar chosen-photo">
          <Icon name="photo" />
          <bdi>{chosen}</bdi>
          <button type="button" class="quiet" onClick={() => onChoose(undefined)}>
            {say.removePhoto}
          </button>
        </div>
      )}
      <div class="hint">{say.photoHint}</div>
    </div>
  );
}
