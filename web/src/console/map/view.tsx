import type { JSX } from "preact";
import type { Area } from "waypost";
import { useLoad } from "../../ui/load";
import { BaseMap, type BaseMapProps, boxOf, type MapWords } from "../../ui/map/view";
import { nameOfPlace } from "../places";
import { loadSite } from "../session";

const WORDS: MapWords = {
  title: "Map",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  unavailable: new Error("the map needs WebGL, which this browser does not offer"),
};

/** Of places that overlap, the one that a click means: the larger can be reached elsewhere. */
export function smallest<T extends Area>(shapes: T[]): T | undefined {
  const size = (shape: T): number => {
    const [west, south, east, north] = boxOf([shape]) ?? [0, 0, 0, 0];
    return (east - west) * (north - south);
  };
  return [...shapes].sort((one, other) => size(one) - size(other))[0];
}

export function MapView(props: Pick<BaseMapProps, "places" | "onMap" | "children">): JSX.Element {
  return <BaseMap {...props} site={useLoad(loadSite)} words={WORDS} nameOf={nameOfPlace} />;
}
