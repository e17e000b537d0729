import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { hasStatus, type LinkView, type Site } from "waypost";
import { Icon, type IconName } from "../ui/icon";
import { useBeat, useLoad } from "../ui/load";
import { findBackground } from "../ui/map/background";
import { appName } from "../visitor/branding";
import { formatAge, isLive } from "../visitor/parts/age";
import { Brand } from "../visitor/parts/brand";
import { LanguageSwitch } from "../visitor/parts/language-switch";
import { formatTime } from "../visitor/parts/time";
import { words } from "../visitor/words";
import { api, link, pointOf } from "./link";
import { Sketch, type Spots } from "./sketch";

const say = words.tracking;
const MINUTE_MS = 60_000;
/** About the error of a fix in a street. */
const ARRIVED_M = 25;

export function Page(): JSX.Element {
  const { view, trouble } = link.value;
  const title = view?.name || say.title;
  useEffect(() => {
    document.title = `${title} · ${appName}`;
  }, [title]);
  const vehicle = pointOf(view?.location);
  return (
    <div class="tracking">
      <header class="bar">
        <Brand />
        <LanguageSwitch />
      </header>
      <main>
        <h1>
          <bdi>{title}</bdi>
        </h1>
        {trouble === "offline" && (
          <p class="notice" role="alert">
            {words.offline}
          </p>
        )}
        <div class="card progress">
          <div role="status">
            <Headline />
          </div>
          {vehicle && view?.location && <Age at={view.location.at} />}
        </div>
        {vehicle && <Where vehicle={vehicle} destination={pointOf(view?.destination)} />}
        {view?.expires_at && <p class="hint">{say.until({ when: formatTime(view.expires_at) })}</p>}
      </main>
    </div>
  );
}

function Headline(): JSX.Element {
  const { view, trouble } = link.value;
  if (trouble === "ended") return <Message icon="clock" title={say.ended} hint={say.endedHint} />;
  if (trouble === "incomplete") return <Message icon="alert" title={say.incomplete} hint={say.incompleteHint} />;
  if (!view) return <p class="loading">{words.common.loading}</p>;
  if (!pointOf(view.location)) return <Message icon="hidden" title={say.unseen} hint={say.unseenHint} />;
  return <Distance view={view} />;
}

function Message({ icon, title, hint }: { icon: IconName; title: string; hint: string }): JSX.Element {
  return (
    <div class="stack message">
      <Icon name={icon} />
      <h2>{title}</h2>
      <p>{hint}</p>
    </div>
  );
}

function Distance({ view: { distance_m: metres } }: { view: LinkView }): JSX.Element | null {
  if (metres === undefined) return null;
  const rounded = Math.round(metres / 10) * 10;
  const [amount, unit] = rounded < 1000 ? [rounded, "meter"] : [metres / 1000, "kilometer"];
  const maximumFractionDigits = amount < 10 ? 1 : 0;
  const distance = amount.toLocaleString(words.locale, { style: "unit", unit, maximumFractionDigits });
  return <p class="distance">{metres <= ARRIVED_M ? say.arrived : say.away({ distance })}</p>;
}

function Age({ at }: { at: string }): JSX.Element {
  useBeat(MINUTE_MS / 6);
  const text = Date.now() - Date.parse(at) < MINUTE_MS ? say.justNow : say.updated({ age: formatAge(at) });
  return <p class={isLive(at) ? "age" : "age stale"}>{isLive(at) ? text : `${text}. ${say.stale}`}</p>;
}

/** The map's library is many times the size of this page, so it loads only if the server has streets to show. */
async function loadStreets() {
  const [{ file }, site] = await Promise.all([
    findBackground(),
    // A server may keep its tiles for staff.
    api
      .getSite()
      .catch((error: unknown): Site | Promise<never> => (hasStatus(error, 403) ? {} : Promise.reject(error))),
  ]);
  if (!(file || site.map_tiles) || !document.createElement("canvas").getContext("webgl2")) return undefined;
  return { StreetMap: (await import("./street-map")).StreetMap, site };
}

function Where(spots: Spots): JSX.Element {
  const { value: streets, error, reload } = useLoad(loadStreets);
  useEffect(() => void (error && !link.value.trouble && reload()), [link.value]);
  return streets ? <streets.StreetMap {...spots} site={streets.site} /> : <Sketch {...spots} />;
}
