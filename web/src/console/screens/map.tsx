import type { MapLibreMap } from "maplibre-gl";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Icon } from "../../ui/icon";
import { useAction } from "../../ui/load";
import { boxAround } from "../../ui/map/geometry";
import { boxOf, fit, hasShape } from "../../ui/map/view";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { List, Problem } from "../../ui/states";
import { clock, counted } from "../format";
import { Crowd } from "../map/crowd";
import { GoTo } from "../map/go-to";
import { dotsOf, drawPeople } from "../map/people";
import { type Editing, PlaceEditor } from "../map/place-editor";
import { TestUser } from "../map/test-user";
import { Tree } from "../map/tree";
import { MapView, smallest } from "../map/view";
import { isOnLevel, MAX_PLACES, nameOfPlace, usePlaces } from "../places";
import { api, hasRank } from "../session";

export function MapScreen({ like }: { like?: string | undefined }): JSX.Element {
  const [[crowd], places, opening] = [useState(() => new Crowd()), usePlaces(), useAction()];
  const [map, setMap] = useState<MapLibreMap>();
  const [editing, setEditing] = useState<Editing>();
  const [chosenLevel, setLevel] = useState<number>();
  const levels = useMemo(
    () => [...new Set(places.value?.flatMap(({ level }) => level ?? []))].sort((one, other) => one - other),
    [places.value],
  );
  const level = [chosenLevel, 0, levels[0]].find((each) => each !== undefined && levels.includes(each));
  const editedId = editing?.place?.id;
  const shown = useMemo(
    () => places.value?.filter((place) => isOnLevel(place, level) && place.id !== editedId) ?? [],
    [places.value, level, editedId],
  );
  const { value: summary, error: lost } = crowd.state.value;

  useEffect(() => crowd.follow(), []);
  useEffect(() => map && drawPeople(map, crowd, level), [map, level]);

  const hasFitted = useRef(false);
  // Before the paint, or what is put on the map at once would be put in the wrong part of the world.
  useLayoutEffect(() => {
    if (!map || !places.value || hasFitted.current) return;
    const box =
      boxOf(places.value.filter(hasShape)) ??
      boxAround(dotsOf(crowd, undefined).map((dot) => dot.geometry.coordinates));
    fit(map, box);
    hasFitted.current = box !== undefined || editing !== undefined;
  }, [map, places.value, summary]);

  const edit = (id: string, isSought: boolean): Promise<void> =>
    opening.run(async () => {
      const place = await api().getPlace(id);
      if (map && isSought && hasShape(place)) fit(map, boxOf([place]));
      setLevel(place.level ?? level);
      setEditing({ place });
    });
  useLayoutEffect(() => {
    if (!map || editing) return undefined;
    return map.on("click", ["places-fill", "places-corridor"], ({ features, originalEvent }) => {
      const ids = new Set(features?.map(({ properties }) => String(properties.id)));
      const place = smallest(shown.filter(hasShape).filter(({ id }) => ids.has(id)));
      if (place && originalEvent.target === map.getCanvas()) edit(place.id, false);
    }).unsubscribe;
  }, [map, editing, shown]);

  const isBlank = places.value?.some(hasShape) === false && dotsOf(crowd, undefined).length === 0;
  const create = (
    <button type="button" class="primary" onClick={() => setEditing((old) => (old && !old.place ? old : {}))}>
      <Icon name="plus" /> New place
    </button>
  );
  const names = useMemo(() => new Map(places.value?.map((place) => [place.id, nameOfPlace(place)])), [places.value]);
  return (
    <Screen
      title="Map"
      class="map-screen"
      lead={summary ? `${counted(summary.size, "person", "people")} in sight` : "Connecting…"}
      actions={create}
    >
      <MapView places={shown} onMap={setMap}>
        {levels.length > 0 && (
          <fieldset class="buttons" aria-label="Level">
            {levels.map((each) => (
              <button key={each} type="button" aria-pressed={each === level} onClick={() => setLevel(each)}>
                Level {each}
              </button>
            ))}
          </fieldset>
        )}
        {map && !editing && isBlank && <GoTo map={map} />}
      </MapView>
      <div class="panel">
        <Problem error={opening.error} />
        {editing && (
          <PlaceEditor
            key={editedId}
            {...editing}
            map={map}
            onFigure={(figure) => setEditing({ ...editing, figure })}
            onClose={() => [setEditing(undefined), places.reload()]}
          />
        )}
        <div class="panel" hidden={!!editing}>
          <Section title="Places">
            <List
              of={places}
              empty={
                <>
                  No place yet. Draw one, or <a href={href("import")}>import a file</a>.
                </>
              }
            >
              {(all) => <Tree places={all} counts={summary?.counts} onPick={({ id }) => edit(id, true)} />}
            </List>
            {places.value && places.value.length >= MAX_PLACES && (
              <p class="notice">Only the first {counted(MAX_PLACES, "place")} are shown.</p>
            )}
          </Section>
          {map && hasRank("service") && <TestUser map={map} level={level} like={like} />}
          <Section title="Arrivals and departures">
            <Problem error={lost} />
            {!lost && (
              <List
                of={{ value: summary?.passages, error: undefined, reload: () => {} }}
                empty="None since this page was opened."
              >
                {(passages) => (
                  <ol class="log" aria-label="Arrivals and departures" tabIndex={passages.length > 0 ? 0 : undefined}>
                    {passages.map(({ number, at, user, place, isEnter }) => (
                      <li key={number}>
                        <time class="meta">{clock(at)}</time>{" "}
                        <span>
                          {user} {isEnter ? "entered" : "left"} {names.get(place) ?? place}
                        </span>
                      </li>
                    ))}
                  </ol>
                )}
              </List>
            )}
          </Section>
        </div>
      </div>
    </Screen>
  );
}
