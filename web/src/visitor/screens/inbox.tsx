import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../ui/forms";
import { useBeat } from "../../ui/load";
import { Screen } from "../../ui/screen";
import { List } from "../../ui/states";
import { headline, NoticeBody } from "../parts/notice";
import { PushToggle } from "../parts/push-toggle";
import { Time } from "../parts/time";
import { installPrompt } from "../state/device";
import { hasEarlier, hasGap, inbox, loadEarlier, markRead, readSeq, recheckPosts, rereadInbox } from "../state/inbox";
import { version } from "../state/live";
import { isActiveTab } from "../state/tabs";
import { words } from "../words";

const say = words.inbox;
const RECHECK_MS = 5000;
const REREAD_MS = 30_000;

export function Inbox(): JSX.Element {
  // What was new on coming here stays marked while the screen is open.
  const [readBefore, setReadBefore] = useState<number>();
  const newest = inbox.value && (inbox.value.at(-1)?.seq ?? 0);
  useEffect(() => {
    if (newest === undefined || document.hidden) return;
    setReadBefore((known) => Math.min(known ?? Infinity, readSeq.peek()));
    // If it fails, the next refresh tries again.
    markRead(newest).catch(() => {});
  }, [newest, version.value]);
  useEffect(() => void (isActiveTab.peek() && recheckPosts()), [useBeat(RECHECK_MS)]);
  useEffect(() => void (isActiveTab.peek() && rereadInbox()), [useBeat(REREAD_MS)]);
  const list = { value: inbox.value?.toReversed(), error: inbox.error, reload: inbox.reload };
  return (
    <Screen title={say.title}>
      <Device />
      {hasGap.value && <p class="notice">{say.gap}</p>}
      <List of={{ ...list, more: hasEarlier.value ? loadEarlier : undefined }} empty={say.empty}>
        {(notices) => (
          <ol class="notices" aria-label={say.title}>
            {notices.map((notice) => (
              <li key={notice.seq}>
                <div class="bar">
                  <h2>{headline(notice)}</h2>
                  <span class="meta">
                    {notice.seq > (readBefore ?? readSeq.value) && <span class="tag">{say.isNew}</span>}{" "}
                    <Time at={notice.at} />
                  </span>
                </div>
                <NoticeBody notice={notice} />
              </li>
            ))}
          </ol>
        )}
      </List>
    </Screen>
  );
}

function Device(): JSX.Element {
  const offer = installPrompt.value;
  const install = async (): Promise<void> => {
    installPrompt.value = undefined;
    await offer?.prompt();
  };
  return (
    <div class="card stack">
      <PushToggle label={say.push} />
      {offer && <Button onClick={install}>{say.install}</Button>}
      {!isSecureContext && <p class="hint">{say.installNeedsHttps}</p>}
    </div>
  );
}
