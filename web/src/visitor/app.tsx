import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Icon, type IconName } from "../ui/icon";
import { href, type Route, route } from "../ui/route";
import { Alerts } from "./parts/notice";
import { Door, EnterByLink, SignInByLink } from "./screens/door";
import { Explore } from "./screens/explore";
import { Feed } from "./screens/feed";
import { Groups, JoinByLink } from "./screens/groups";
import { Here } from "./screens/here";
import { Inbox } from "./screens/inbox";
import { Interests } from "./screens/interests";
import { ItemScreen } from "./screens/item";
import { Privacy, watchers } from "./screens/privacy";
import { shares } from "./state/groups";
import { isOffline, unreadCount } from "./state/inbox";
import { goLive } from "./state/live";
import { session } from "./state/session";
import { words } from "./words";

const SCREENS = new Map<string, (props: Route["params"]) => JSX.Element>([
  ["explore", Explore],
  ["feed", Feed],
  ["group", Groups],
  ["inbox", Inbox],
  ["interests", Interests],
  ["item", ItemScreen],
  ["privacy", Privacy],
]);

export function App(): JSX.Element {
  const { screen, params } = route.value;
  if (screen === "enter" && params.place) return <EnterByLink key={params.place} place={params.place} />;
  if (screen === "join" && params.code) return <JoinByLink code={params.code} />;
  if (screen === "signin" && params.token) return <SignInByLink token={params.token} />;
  if (!session.value) return <Door />;
  const Shown = SCREENS.get(screen) ?? Here;
  return (
    <Frame current={SCREENS.has(screen) ? screen : "here"}>
      <Shown key={JSON.stringify(route.value)} {...params} />
    </Frame>
  );
}

function Frame({ current, children }: { current: string; children: ComponentChildren }): JSX.Element {
  useEffect(goLive, []);
  const link = (screen: string, icon: IconName, label: ComponentChildren): JSX.Element => (
    <a href={href(screen)} aria-current={screen === current ? "page" : undefined}>
      <Icon name={icon} />
      {label}
    </a>
  );
  const isVisible = watchers().length > 0;
  const privacy = shares.value ? words.privacy[isVisible ? "visible" : "hidden"] : words.privacy.title;
  return (
    <div class="app">
      <header>
        <span class="brand">Waypost</span>
        {link("interests", "star", words.interests.title)}
        {link("privacy", isVisible ? "eye" : "hidden", [
          <span class="unseen" key="title">
            {words.privacy.title}:{" "}
          </span>,
          privacy,
        ])}
      </header>
      <nav aria-label={words.nav.label}>
        {link("here", "pin", words.nav.here)}
        {link("explore", "search", words.nav.explore)}
        {link("feed", "photo", words.nav.feed)}
        {link("group", "people", words.nav.group)}
        {link("inbox", "inbox", [words.nav.inbox, <Unread key="count" />])}
      </nav>
      <aside aria-live="polite">
        {isOffline.value && <p class="notice">{words.offline}</p>}
        {current !== "inbox" && <Alerts />}
      </aside>
      {children}
    </div>
  );
}

function Unread(): JSX.Element | null {
  const count = unreadCount.value;
  if (count <= 0) return null;
  return (
    <span class="badge" role="img" aria-label={words.unread({ count })}>
      {count > 99 ? "99+" : count}
    </span>
  );
}
