import type { Feature } from "geojson";
import { type GeoJSONSource, MapLibreMap, NavigationControl, ScaleControl, setWorkerUrl } from "maplibre-gl";
import "maplibre-gl/dist/maplibre-gl.css";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?url";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Area, Place } from "waypost";
import { useLoad } from "../../ui/load";
import { Problem } from "../../ui/states";
import { nameOfPlace } from "../places";
import { loadSite } from "../session";
import { isDark } from "../theme";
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

/** Of places that overlap, the one that a click means: the larger can be reached elsewhere. */
export function smallest<T extends Area>(shapes: T[]): T | undefined {
  const size = (shape: T): number => {
    const [west, south, east, north] = boxOf([shape]) ?? [0, 0, 0, 0];
    return (east - west) * (north - south);
  };
  return [...shapes].sort((one, other) => size(one) - size(other))[0];
}

interface ViewProps {
  places: Place[];
  /** The map once it can be drawn on. */
  onMap: (map: MapLibreMap) => void;
  children?: ComponentChildren;
}

export function MapView({ places, onMap, children }: ViewProps): JSX.Element {
  const [holder, site] = [useRef<HTMLDivElement>(null), useLoad(loadSite)];
  const [map, setMap] = useState<MapLibreMap>();
  const [error, setError] = useState<unknown>();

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
        ...flat,
      });
      made.addControl(new NavigationControl({ showCompass: false }), "bottom-right").addControl(new ScaleControl());
      // Not `load`, which would wait for a tile server that is down.
      made.once("style.load", () => [setMap(made), onMap(made)]);
      // Once those who draw on it have let go.
      return () => void setTimeout(() => made.remove(), 100);
    } catch {
      setError(new Error("the map needs WebGL, which this browser does not offer"));
      return undefined;
    }
  }, [site.value]);

  useEffect(() => {
    if (!map) return;
    const shaped = places.filter(hasShape);
    const name = (place: Place & Area): Feature => ({
      type: "Feature",
      geometry: { type: "Point", coordinates: middleOf(place) },
      properties: { name: nameOfPlace(place) },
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
      {site.value?.map_attribution && <p class="attribution">{site.value.map_attribution}</p>}
    </div>
  );
}
