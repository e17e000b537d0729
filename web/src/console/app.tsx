import type { JSX } from "preact";
import { Icon, type IconName } from "../ui/icon";
import { href, type Route, route } from "../ui/route";
import { Door } from "./door";
import { Activity } from "./screens/activity";
import { Alerts } from "./screens/alerts";
import { AppScreen } from "./screens/app";
import { Cluster } from "./screens/cluster";
import { Codes } from "./screens/codes";
import { Figures } from "./screens/figures";
import { Import } from "./screens/import";
import { ImportStatus } from "./screens/import-progress";
import { MapScreen } from "./screens/map";
import { Moderation } from "./screens/moderation";
import { Publications } from "./screens/publications";
import { Reference } from "./screens/reference";
import { Rules } from "./screens/rules";
import { Spaces } from "./screens/spaces";
import { Start } from "./screens/start";
import { Subscriptions } from "./screens/subscriptions";
import { Timesheets } from "./screens/timesheets";
import { Tours } from "./screens/tours";
import { UserScreen } from "./screens/user";
import { Users } from "./screens/users";
import { VehicleScreen } from "./screens/vehicle";
import { Vehicles } from "./screens/vehicles";
import { Why } from "./screens/why";
import { Works } from "./screens/works";
import { hasRank, type Rank, session, setSession } from "./session";

type Shown = (params: Route["params"]) => JSX.Element;

type Entry = [name: string, label: string, icon: IconName, rank: Rank, shown: Shown];

const MENU: Record<string, Entry[]> = {
  Guide: [
    ["start", "First steps", "star", "staff", Start],
    ["import", "Import", "upload", "staff", Import],
    ["works", "Works", "photo", "staff", Works],
    ["tours", "Tours", "route", "staff", Tours],
    ["app", "App", "eye", "staff", AppScreen],
    ["codes", "QR codes", "qr", "staff", Codes],
  ],
  Visitors: [
    ["map", "Map", "map", "staff", MapScreen],
    ["alerts", "Alerts", "alert", "staff", Alerts],
    ["moderation", "Moderation", "dislike", "staff", Moderation],
    ["figures", "Figures", "chart", "staff", Figures],
  ],
  Fleet: [
    ["vehicles", "Vehicles", "van", "service", Vehicles],
    ["timesheets", "Timesheets", "clock", "service", Timesheets],
    ["rules", "Rules", "tick", "service", Rules],
  ],
  System: [
    ["publications", "Publications", "page", "staff", Publications],
    ["subscriptions", "Subscriptions", "inbox", "staff", Subscriptions],
    ["users", "Users", "people", "service", Users],
    ["activity", "Activity", "chart", "service", Activity],
    ["why", "Why not?", "why", "service", Why],
    ["spaces", "Spaces", "box", "service", Spaces],
    ["cluster", "Cluster", "servers", "administrator", Cluster],
    ["api", "API", "book", "staff", Reference],
  ],
};

/** The screens of one record, each with the entry of its list. */
const DETAILS = new Map<string, [list: string, shown: Shown]>([
  ["user", ["users", UserScreen]],
  ["vehicle", ["vehicles", VehicleScreen]],
]);

const offeredAmong = (entries: Entry[]): Entry[] => entries.filter(([, , , rank]) => hasRank(rank));

/** On a phone the links are a row that is wider than the screen, and in a low window a column that is taller. */
function reveal(link: HTMLElement | null): void {
  if (link)
    requestAnimationFrame(() =>
      link.parentElement?.scrollTo({
        left: link.offsetLeft - link.offsetWidth,
        top: link.offsetTop - link.parentElement.clientHeight,
      }),
    );
}

export function App(): JSX.Element {
  const [{ screen, params }, signedIn] = [route.value, session.value];
  if (!signedIn || params.token) return <Door />;
  const offered = offeredAmong(Object.values(MENU).flat());
  const [list = screen, detail] = DETAILS.get(screen) ?? [];
  const [current = "start", , , , listed = Start] = offered.find(([name]) => name === list) ?? [];
  const Current: Shown = detail && current === list ? detail : listed;
  return (
    <div class="console">
      <header>
        <span class="brand">Waypost</span>
        <nav aria-label="Main">
          {Object.entries(MENU).map(([heading, entries]) => [
            offeredAmong(entries).length > 0 && (
              <span key={heading} class="meta">
                {heading}
              </span>
            ),
            offeredAmong(entries).map(([name, label, icon]) => (
              <a
                key={name}
                href={href(name)}
                aria-current={name === current ? "page" : undefined}
                ref={name === current ? reveal : null}
              >
                <Icon name={icon} />
                {label}
              </a>
            )),
          ])}
        </nav>
        <div class="account">
          <p class="meta">
            <strong>{signedIn.space}</strong> as {signedIn.rank}
          </p>
          <button type="button" onClick={() => setSession(undefined)}>
            Sign out
          </button>
        </div>
      </header>
      <Current key={JSON.stringify([signedIn.space, route.value])} {...params} />
      <ImportStatus />
    </div>
  );
}
