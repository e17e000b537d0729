// Speeds and distances, in kilometres or miles as the operator prefers.

import { signal } from "@preact/signals";
import { keep, recall } from "../../ui/stored";

export const METRES_IN = { km: 1000, mi: 1609.344 };
export const SPEED_UNITS = { km: "km/h", mi: "mph" };
export type Unit = keyof typeof METRES_IN;

export const unit = signal<Unit>(recall("localStorage", "unit") === "mi" ? "mi" : "km");

export function chooseUnit(next: Unit): void {
  keep("localStorage", "unit", next);
  unit.value = next;
}

export const perHour = (mps: number, of: Unit): number => (mps * 3600) / METRES_IN[of];

export const speed = (mps: number): string => `${Math.round(perHour(mps, unit.value))} ${SPEED_UNITS[unit.value]}`;

export const distance = (metres: number): string => `${(metres / METRES_IN[unit.value]).toFixed(1)} ${unit.value}`;
