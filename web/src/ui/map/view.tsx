import type { Feature } from "geojson";
import { type GeoJSONSource, MapLibreMap, NavigationControl, ScaleControl, setWorkerUrl } from "maplibre-gl";
import "maplibre-gl/dist/maplibre-gl.css";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?url";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Area, Place, Site } from "waypost";
import type { Loaded } from "../load";
import { Problem } from "../states";
import "./map.css";
import { isDark } from "../theme";
import { addBackground } from "./background";
import { type Box, boxAround, drawn, middleOf, positionsOf } from "./geometry";
import { mapStyle, type Source } from "./style";

setWorkerUrl(workerUrl);

/** Ends once the map's worker has taken them. */
export async function show(map: MapLibreMap, source: Source, features: Feature[]): Promise<void> {
  await map.getSource<GeoJSONSource>(source)?.setData({ type: "FeatureCollection", features });
}

export function hasShape(place: Place): place is Place & Area {
  return place.geometry !== undefined;
}

export function fit(map: MapLibreMap, box: Box | undefined): void {
  if (box) map.fitBounds(box, { padding: 48, maxZoom: 20, animate: false });
}

export function boxOf(shapes: Area[]): Box | undefined {
  return boxAround(shapes.flatMap((shape) => positionsOf(drawn(shape))));
}

export interface MapWords {
  title: string;
  zoomIn: string;
  zoomOut: string;
  /** Shown where the browser has no WebGL. */
  unavailable: Error;
}

export interface BaseMapProps {
  site: Loaded<Site>;
  words: MapWords;
  places: Place[];
  nameOf: (place: Place) => string;
  /** The map once it can be drawn on. */
  onMap: (map: MapLibreMap) => void;
  children?: ComponentChildren;
}

/** The server's background tiles, if it has any, under the places' shapes and names. */
export function BaseMap({ site, words, places, nameOf, onMap, children }: BaseMapProps): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [map, setMap] = useState<MapLibreMap>();
  const [error, setError] = useState<unknown>();
  const [fileCredit, setFileCredit] = useState<string>();
  const credit = site.value?.map_attribution ?? fileCredit;

  useEffect(() => {
    if (!holder.current || !site.value) return undefined;
    try {
      const flat = {
        dragRotate: false,
        touchPitch: false,
        renderWorldCopies: false,
        attributionControl: false,
        fadeDuration: 0,
      } as const;
      const made = new MapLibreMap({
        container: holder.current,
        style: mapStyle(site.value),
        center: [0, 20],
        zoom: 1,
        locale: {
          "Map.Title": words.title,
          "NavigationControl.ZoomIn": words.zoomIn,
          "NavigationControl.ZoomOut": words.zoomOut,
        },
        ...flat,
      });
      made.addControl(new NavigationControl({ showCompass: false }), "bottom-right").addControl(new ScaleControl());
      // Not `load`, which would wait for a tile server that is down.
      made.once("style.load", () => [setMap(made), onMap(made)]);
      // Once those who draw on it have let go.
      return () => void setTimeout(() => made.remove(), 100);
    } catch {
      setError(words.unavailable);
      return undefined;
    }
  }, [site.value]);

  useEffect(() => {
    // The places are of use without a background, so its failure is only logged.
    if (map && !site.value?.map_tiles) addBackground(map).then(setFileCredit, console.warn);
  }, [map]);

  useEffect(() => {
    if (!map) return;
    const shaped = places.filter(hasShape);
    const name = (place: Place & Area): Feature => ({
      type: "Feature",
      geometry: { type: "Point", coordinates: middleOf(place) },
      properties: { name: nameOf(place) },
    });
    show(
      map,
      "places",
      shaped.map((place) => drawn(place, { id: place.id })),
    );
    show(map, "names", shaped.map(name));
  }, [map, places]);

  useEffect(() => {
    if (!map || !site.value) return;
    for (const layer of mapStyle(site.value).layers) {
      for (const [name, value] of Object.entries(layer.paint ?? {}))
        map.setPaintProperty(layer.id, name as never, value as never);
    }
  }, [isDark.value]);

  return (
    <div class="map">
      <div ref={holder} class="canvas" />
      <div class="overlay">
        {children}
        <Problem error={error ?? site.error} retry={site.reload} />
      </div>
      {credit && <p class="attribution">{credit}</p>}
    </div>
  );
}
