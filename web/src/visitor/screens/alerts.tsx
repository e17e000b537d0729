// The resident's page: what is in force, her addresses, and how she is warned.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Channel } from "waypost";
import { Icon } from "../../ui/icon";
import { useLoad, usePages } from "../../ui/load";
import { Screen, Section } from "../../ui/screen";
import { Await, Empty, List, Problem } from "../../ui/states";
import { Addresses } from "../alerts/addresses";
import { AlertCard } from "../alerts/card";
import { Channels, isWorking } from "../alerts/channels";
import { ALERTS } from "../filters";
import { findItems } from "../queries";
import { addresses, alerts, inForce, isAlert, subscribeToAlerts } from "../state/alerts";
import { inbox, itemsOf, markRead, readSeq } from "../state/inbox";
import { version } from "../state/live";
import { api } from "../state/session";
import { whereabouts } from "../state/whereabouts";
import { words } from "../words";

const say = words.alerts;
const PAGE = 20;

export function AlertsScreen(): JSX.Element {
  const subscribed = useLoad(() =>
    subscribeToAlerts()
      .then(alerts.reload)
      .then(() => true),
  );
  const channels = useLoad(() => api().listChannels("me").all(), null, version.value);
  const all = inForce.value?.filter(({ item }) => isAlert(item));
  const mine = all?.filter(({ applies }) => applies);
  const isLocated =
    !!addresses.value?.length || !!whereabouts.value?.places.length || whereabouts.value?.lat !== undefined;
  useReadMark(mine?.map(({ item }) => `${item.id} ${item.revision}`) ?? []);
  // An alert comes before anything else.
  const status = subscribed.value && channels.value && <Status channels={channels.value} />;
  return (
    <Screen title={say.title}>
      <Problem error={subscribed.error} retry={subscribed.reload} />
      {!mine?.length && status}
      <Section title={say.forYou}>
        {!!alerts.error && all && <p class="notice">{say.outdated}</p>}
        <div class="stack" aria-live="polite">
          <Await of={{ value: mine, error: all ? undefined : alerts.error, reload: alerts.reload }}>
            {(shown) =>
              shown.length > 0 ? (
                shown.map((alert) => <AlertCard key={alert.item.id} alert={alert} />)
              ) : (
                <Empty>{isLocated ? say.none : say.noneKnown}</Empty>
              )
            }
          </Await>
        </div>
      </Section>
      {!!mine?.length && status}
      <Addresses />
      <Channels channels={channels} />
      {mine && <Elsewhere mine={mine.map(({ item }) => item.id)} />}
    </Screen>
  );
}

/** The space's other alerts, which she may never have been sent. */
function Elsewhere({ mine }: { mine: string[] }): JSX.Element | null {
  const found = usePages((cursor) => findItems({ topic: `${ALERTS}/#` }, PAGE, cursor), null, alerts.value);
  const others = found.value?.filter(({ id }) => !mine.includes(id));
  if (!others?.length && !found.more) return null;
  return (
    <Section title={say.elsewhere}>
      <List of={{ ...found, value: others }} empty={null}>
        {(items) => items.map((item) => <AlertCard key={item.id} alert={{ item, applies: false }} />)}
      </List>
    </Section>
  );
}

/** The page shows these versions in full, so their notifications count as read. Any other kind stays unread. */
function useReadMark(shown: string[]): void {
  let seq = readSeq.value;
  for (const notice of inbox.value?.filter((each) => each.seq > readSeq.value) ?? []) {
    const items = itemsOf(notice);
    if (items.length === 0 || !items.every((item) => shown.includes(`${item.id} ${item.revision}`))) break;
    seq = notice.seq;
  }
  // If it fails, the next refresh tries again.
  useEffect(() => void (document.hidden || markRead(seq).catch(() => {})), [seq, version.value]);
}

function Status({ channels }: { channels: Channel[] }): JSX.Element | null {
  if (!addresses.value) return null;
  if (addresses.value.length === 0) return <p>{say.intro}</p>;
  return channels.some(isWorking) ? (
    <p class="notice ready" role="status">
      <Icon name="tick" />
      {say.ready}
    </p>
  ) : (
    <p class="notice" role="status">
      {say.needsChannel}
    </p>
  );
}
