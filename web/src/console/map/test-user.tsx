// A user whom the operator drags about, to see what a visitor would be told.

import { type MapLibreMap, Marker } from "maplibre-gl";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ifMissing, type Notification, type Subscription } from "waypost";
import { Button, Form } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { Section } from "../../ui/screen";
import { Empty, Problem } from "../../ui/states";
import { clock, counted, nameOfItem, plain } from "../format";
import { UserPicker } from "../records/user-picker";
import { api } from "../session";

/** Always the same, so a closed tab leaves one at most. */
const ID = "console-test-user";
const MAX_NOTICES = 50;
const STEP_PX = 20;
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

async function create(like: string): Promise<void> {
  const client = api();
  const model = like ? await client.getUser(like) : undefined;
  const wishes: Subscription[] = like
    ? await client.listSubscriptions(like).all()
    : [{ id: "everything", type: "content" }];
  await client.deleteUser(ID).catch(ifMissing);
  // Members' own groups can't be given.
  await client.putUser(ID, {
    name: "Test user",
    groups: model?.groups?.filter((id) => !id.startsWith("~")),
    attrs: model?.attrs,
  });
  if (like) await client.putContext(ID, await client.getContext(like));
  wishes.push({ id: "own-moves", type: "presence", who: { users: [ID] } });
  for (const { id, dropped: _, ...fields } of wishes) {
    await client.putSubscription(ID, id, { ...fields, channels: undefined });
  }
}

interface TestUserProps {
  map: MapLibreMap;
  level: number | undefined;
  like: string | undefined;
}

export function TestUser({ map, level, like: linked = "" }: TestUserProps): JSX.Element {
  const [like, setLike] = useState(linked);
  const [isWalking, setWalking] = useState(false);
  // A page that is reloaded or closed has no time to remove her.
  const leftOver = useLoad(() => api().getUser(ID).catch(ifMissing));
  const remove = async (): Promise<void> => {
    await api().deleteUser(ID).catch(ifMissing);
    leftOver.reload();
    setWalking(false);
  };
  return (
    <Section title="Test user" action={(isWalking || leftOver.value) && <Button onClick={remove}>Remove</Button>}>
      {leftOver.value && !isWalking && (
        <p class="notice">A test user from earlier is still here, and counts in reports until you remove her.</p>
      )}
      {isWalking ? (
        <Walk map={map} level={level} />
      ) : (
        <Form submit="Put a test user on the map" onSubmit={() => create(like.trim()).then(() => setWalking(true))}>
          <UserPicker
            label="With the interests of"
            hint="With no one's, it is told of everything."
            value={like}
            onValue={setLike}
          />
        </Form>
      )}
    </Section>
  );
}

function tell(notice: Notification): string {
  if (notice.type === "presence")
    return `${notice.event}: ${notice.place}${notice.user === ID ? "" : ` (${notice.user})`}`;
  if (notice.type === "state") return `${notice.subscription} ${notice.event}: ${notice.user}`;
  if (notice.type !== "content")
    return `${notice.type}: ${plain("event" in notice ? notice.event : notice.subscription)}`;
  const titles = notice.items?.slice(0, 3).flatMap((item) => ("withdrawn" in item ? [] : nameOfItem(item)));
  const what = titles
    ? `${counted(notice.total ?? 0, "item")}: ${plain(titles)}`
    : plain(notice.count ?? notice.values?.slice(0, 3).map(({ value }) => value));
  return `${notice.subscription}: ${what}`;
}

function Walk({ map, level }: Omit<TestUserProps, "like">): JSX.Element {
  const [notices, setNotices] = useState<Notification[]>([]);
  const [error, setError] = useState<unknown>();
  const [latest, report] = [useRef(level), useRef<() => void>(null)];
  latest.current = level;

  // Before the paint, or arrow keys that are pressed at once miss the pin.
  useLayoutEffect(() => {
    const [client, element] = [
      api(),
      Object.assign(document.createElement("button"), { type: "button", className: "pin" }),
    ];
    const marker = new Marker({ element, draggable: true }).setLngLat(map.getCenter()).addTo(map);
    element.setAttribute("aria-label", "Test user. Drag it, or use the arrow keys.");
    // One report at a time, and always of where it is now.
    let [sending, isQueued] = [Promise.resolve(), false];
    const send = (): Promise<void> => {
      isQueued = false;
      const { lat, lng: lon } = marker.getLngLat().wrap();
      return client.reportLocation(ID, { lat, lon, level: latest.current }).then(() => setError(undefined), setError);
    };
    report.current = () => {
      if (!isQueued) sending = sending.then(send);
      isQueued = true;
    };
    marker.on("drag", report.current);
    element.addEventListener(
      "keydown",
      (event) => {
        const [step, { x, y }] = [ARROWS[event.key], map.project(marker.getLngLat())];
        if (!step) return;
        event.preventDefault();
        event.stopPropagation();
        marker.setLngLat(map.unproject([x + step[0] * STEP_PX, y + step[1] * STEP_PX]));
        report.current?.();
      },
      { capture: true },
    );
    element.focus({ preventScroll: true });
    const stop = new AbortController();
    const listen = async (): Promise<void> => {
      for await (const { notifications, rewound } of client.inboxPages({ user: ID, signal: stop.signal })) {
        setNotices((old) => [...(rewound ? [] : old), ...notifications].slice(-MAX_NOTICES));
      }
    };
    listen().catch(setError);
    return () => {
      stop.abort();
      marker.remove();
      sending.then(() => client.deleteUser(ID)).catch(() => {});
    };
  }, [map]);
  useEffect(() => report.current?.(), [level]);

  return (
    <>
      <Problem error={error} />
      {notices.length === 0 && <Empty>Drag the pin into a place.</Empty>}
      <ol
        class="log"
        aria-label="What the test user is told"
        aria-live="polite"
        tabIndex={notices.length > 0 ? 0 : undefined}
      >
        {notices.toReversed().map((notice) => (
          <li key={notice.seq}>
            <time class="meta">{clock(notice.at)}</time> <span>{tell(notice)}</span>
          </li>
        ))}
      </ol>
    </>
  );
}
