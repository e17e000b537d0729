// Leaving a note, or posting a picture.

import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Opener } from "../../ui/dialog";
import { type Choice, Form, Input, Select, TextArea } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { Mistake } from "../errors";
import { isUnder, NEARBY_M, NOTES } from "../filters";
import { findTopics } from "../queries";
import { companions, groupName, groups, nameOf } from "../state/groups";
import { version } from "../state/live";
import { api, myId, session } from "../state/session";
import { placeName, room, whereabouts } from "../state/whereabouts";
import { words } from "../words";

const HOUR_MS = 3_600_000;
const say = words.compose;
const EXPIRIES: Choice[] = [
  ["1", say.hour],
  ["24", say.day],
  ["168", say.week],
  ["", say.forever],
];

/** With `topic`, even an empty one, it starts as a picture on topics. */
export function Compose({ topic }: { topic?: string }): JSX.Element {
  const title = topic === undefined ? say.note : say.picture;
  return (
    <Opener class="primary" title={title} label={[<Icon key="icon" name="plus" />, title]}>
      {(close) => <Composer topic={topic} onDone={close} />}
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
  const groupIds = new Set([...(groups.value?.map(({ id }) => id) ?? []), ...(session.value?.user.groups ?? [])]);
  return [
    ...[...groupIds].map((id): Choice => [JSON.stringify({ groups: [id] }), groupName(id)]),
    // With its author, who could not find it otherwise.
    ...companions().map((id): Choice => [JSON.stringify({ users: [id, myId()] }), nameOf(id)]),
    ["null", say.everyone],
  ];
}

function Composer({ topic, onDone }: { topic: string | undefined; onDone: () => void }): JSX.Element {
  const [[here], isNote, photoId] = [useState(spot), topic === undefined, useId()];
  const [text, setText] = useState("");
  const [where, setWhere] = useState(isNote && here ? "here" : "topics");
  const [topics, setTopics] = useState(topic ?? "");
  const [audience, setAudience] = useState((isNote && audiences()[0]?.[0]) || "null");
  const [hours, setHours] = useState(isNote ? "24" : "");
  const [file, setFile] = useState<File>();
  const uploads = useRef(new WeakMap<File, string>()).current;
  const known = useLoad(findTopics).value?.items.map((each) => each.topic);

  const post = async (): Promise<void> => {
    if (!text.trim() && !file) throw new Mistake(say.isEmpty);
    const chosen = where === "here" ? [] : topics.split(",").map((each) => each.trim().replace(/^#/, ""));
    // Those whom it is for get it through `notes`, though they follow none of its topics.
    const isAddressed = where === "here" || audience !== "null";
    if (!isAddressed && chosen.some((each) => isUnder(each, NOTES))) throw new Mistake(say.isForEveryone);
    if (file && !uploads.has(file)) uploads.set(file, (await api().postAttachment(file)).id);
    const attachment = file && uploads.get(file);
    await api().postPublication({
      ...(where === "here" && here?.fields),
      topics: [...new Set([...chosen.filter(Boolean), ...(isAddressed ? [NOTES] : [])])],
      text: text.trim() || undefined,
      attachments: attachment ? [attachment] : undefined,
      audience: JSON.parse(audience),
      expires_at: hours ? new Date(Date.now() + Number(hours) * HOUR_MS).toISOString() : undefined,
    });
    version.value++;
    onDone();
  };
  const spots: Choice[] = [...(here ? [["here", here.label] as const] : []), ["topics", say.onTopics]];
  const typed = topics.slice(0, topics.lastIndexOf(",") + 1);
  return (
    <Form submit={say.submit} onSubmit={post}>
      <TextArea label={say.text} value={text} onValue={setText} />
      <div class="field">
        <label for={photoId}>{say.photo}</label>
        <input
          id={photoId}
          type="file"
          accept="image/*"
          onChange={(event) => setFile(event.currentTarget.files?.[0])}
        />
        <div class="hint">{say.photoHint}</div>
      </div>
      {here && <Select label={say.where} value={where} onValue={setWhere} choices={spots} />}
      {where === "topics" && (
        <Input
          label={say.topics}
          hint={say.topicsHint}
          value={topics}
          onValue={setTopics}
          suggestions={known?.map((each) => typed + each)}
          required
        />
      )}
      <div class="pair">
        <Select label={say.audience} value={audience} onValue={setAudience} choices={audiences()} />
        <Select label={say.expiry} value={hours} onValue={setHours} choices={EXPIRIES} />
      </div>
    </Form>
  );
}
