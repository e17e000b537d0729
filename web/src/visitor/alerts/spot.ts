// A point for an address: typed, or from the phone's position.

import { Mistake } from "../errors";
import { words } from "../words";

export interface Spot {
  lat: number;
  lon: number;
  /** It was picked from too far away to mean one address. */
  isVague?: boolean;
}

const COORDINATES = /^\s*(-?\d+(?:\.\d+)?)\s*[,;،\s]\s*(-?\d+(?:\.\d+)?)\s*$/;
const MAX_ACCURACY_M = 500;
const LOCATE_TIMEOUT_MS = 20_000;

/** To about a metre. */
export const formatSpot = ({ lat, lon }: Spot): string => `${lat.toFixed(5)}, ${lon.toFixed(5)}`;

export function parseSpot(text: string): Spot | undefined {
  const [, lat = NaN, lon = NaN] = COORDINATES.exec(text)?.map(Number) ?? [];
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180 ? { lat, lon } : undefined;
}

export function locate(): Promise<Spot> {
  return new Promise((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(
      ({ coords }) =>
        coords.accuracy > MAX_ACCURACY_M
          ? reject(new Mistake(words.here.gpsVague))
          : resolve({ lat: coords.latitude, lon: coords.longitude }),
      ({ code, PERMISSION_DENIED }) =>
        reject(new Mistake(code === PERMISSION_DENIED ? words.here.gpsDenied : words.here.gpsFailed)),
      { enableHighAccuracy: true, timeout: LOCATE_TIMEOUT_MS },
    ),
  );
}
