import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { History } from "../ui/history";
import { Icon, type IconName } from "../ui/icon";
import { href, type Route, replace, route } from "../ui/route";
import { Banner } from "./alerts/banner";
import { LINKED_SCREENS } from "./links";
import { Brand } from "./parts/brand";
import { LanguageSwitch } from "./parts/language-switch";
import { Toast } from "./parts/toast";
import { AlertsScreen } from "./screens/alerts";
import { ByLink, Door, SignInByLink } from "./screens/door";
import { Explore } from "./screens/explore";
import { Feed } from "./screens/feed";
import { Groups, JoinByLink } from "./screens/groups";
import { Here, RoomScreen } from "./screens/here";
import { Inbox } from "./screens/inbox";
import { Interests } from "./screens/interests";
import { ItemScreen } from "./screens/item";
import { MapScreen } from "./screens/map";
import { MyPosts } from "./screens/my-posts";
import { Privacy, watchers } from "./screens/privacy";
import { StopByNumber, TourScreen, Tours } from "./screens/tours";
import { shares } from "./state/groups";
import { isOffline, unreadCount } from "./state/inbox";
import { goLive, version } from "./state/live";
import { allows, reloadOffers, shows, showsAlerts } from "./state/offers";
import { isResident } from "./state/resident";
import { session } from "./state/session";
import { enter } from "./state/whereabouts";
import { words } from "./words";

interface Entry {
  Shown: (props: Route["params"]) => JSX.Element;
  /** The screen in the space's settings and in the navigation that this one belongs to. Without one it always shows. */
  under?: string;
  /** Back finds it as it was left. */
  isKept?: boolean;
}

const SCREENS = new Map<string, Entry>([
  ["here", { Shown: Here, under: "here", isKept: true }],
  ["explore", { Shown: Explore, under: "explore", isKept: true }],
  ["tours", { Shown: Tours, under: "tours", isKept: true }],
  ["tour", { Shown: TourScreen, under: "tours", isKept: true }],
  ["map", { Shown: MapScreen, under: "map" }],
  ["feed", { Shown: Feed, under: "feed", isKept: true }],
  ["group", { Shown: Groups, under: "group" }],
  ["inbox", { Shown: Inbox, under: "inbox" }],
  ["interests", { Shown: Interests, under: "interests" }],
  ["alerts", { Shown: AlertsScreen }],
  ["room", { Shown: RoomScreen, isKept: true }],
  ["item", { Shown: ItemScreen, isKept: true }],
  ["posts", { Shown: MyPosts, isKept: true }],
  ["stop", { Shown: StopByNumber }],
  ["privacy", { Shown: Privacy }],
]);

const TABS = [
  ["here", "pin"],
  ["explore", "search"],
  ["tours", "route"],
  ["feed", "photo"],
  ["group", "people"],
  ["alerts", "alert"],
  ["inbox", "inbox"],
] as const;

const RESIDENTS_SCREENS = ["alerts", "inbox", "item", "privacy"];

export function App(): JSX.Element {
  const { screen, params } = route.value;
  const { place } = params;
  if (screen === "enter") return <ByLink key={place} arrive={() => arriveIn(place)} />;
  if (screen === "join" && params.code) return <JoinByLink code={params.code} />;
  if (screen === "signin" && params.token) return <SignInByLink token={params.token} />;
  if (!session.value) return LINKED_SCREENS.includes(screen) ? <ByLink /> : <Door />;
  const name = isResident.value && !RESIDENTS_SCREENS.includes(screen) ? "alerts" : screen;
  const asked = SCREENS.get(name);
  const home = [...SCREENS.values()].find(({ under }) => under && allows(under));
  const { Shown, under, isKept } =
    asked && (!asked.under || allows(asked.under)) ? asked : (home ?? { Shown: Privacy });
  return (
    <Frame current={under ?? name}>
      <History isKept={isKept ?? false}>
        <Shown {...params} />
      </History>
    </Frame>
  );
}

/** The entrance's code names no place. */
async function arriveIn(id: string | undefined): Promise<void> {
  if (id) await enter(id);
  if (!id || allows("here")) replace("here");
  else replace("room", { id });
}

function isLinked(screen: string, current: string): boolean {
  if (screen === "alerts") return isResident.value || screen === current || showsAlerts();
  return (!isResident.value || RESIDENTS_SCREENS.includes(screen)) && (screen === "privacy" || shows(screen));
}

function Frame({ current, children }: { current: string; children: ComponentChildren }): JSX.Element {
  useEffect(goLive, []);
  useEffect(reloadOffers, [version.value]);
  const link = (screen: string, icon: IconName, label: ComponentChildren, look?: string): JSX.Element | false =>
    isLinked(screen, current) && (
      <a key={screen} class={look} href={href(screen)} aria-current={screen === current ? "page" : undefined}>
        <Icon name={icon} />
        <span class="caption">{label}</span>
        {screen === "inbox" && <Unread />}
      </a>
    );
  const isVisible = watchers().length > 0;
  const privacy = shares.value
    ? [
        <span class="unseen" key="title">
          {words.privacy.title}:{" "}
        </span>,
        words.privacy[isVisible ? "visible" : "hidden"],
      ]
    : words.privacy.title;
  return (
    <div class="app">
      <header>
        <Brand />
        <div class="tools">
          {link("map", "map", words.nav.map)}
          {link("interests", "star", words.interests.title)}
          <LanguageSwitch />
          {link("privacy", isVisible ? "eye" : "hidden", privacy, isVisible ? "watched" : undefined)}
        </div>
      </header>
      <nav aria-label={words.nav.label}>
        {TABS.map(([screen, icon]) => link(screen, icon, screen === "alerts" ? words.alerts.title : words.nav[screen]))}
      </nav>
      <aside aria-live="polite">
        {isOffline.value && <p class="notice">{words.offline}</p>}
        {current !== "alerts" && <Banner />}
        <Toast />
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
