import type { JSX } from "preact";
import { counted } from "../format";

export type Point = [label: string, visits: number];

const HEIGHT = 200;
const [TOP, BOTTOM] = [10, 24];
const MAX_LABELS = 6;

/** The least of 2, 4, 6, 8, 10, 20, 40… that is not below `most`, so that half of it is round too. */
function roundUp(most: number): number {
  const step = 2 * 10 ** Math.max(0, Math.ceil(Math.log10(most)) - 1);
  return Math.max(2, Math.ceil(most / step) * step);
}

/** Widths are percentages, so the text keeps its size on any screen. */
export function ColumnChart({ title, points }: { title: string; points: Point[] }): JSX.Element {
  const [peakLabel, peak] = points.reduce((best, point) => (point[1] > best[1] ? point : best), ["", 0]);
  const [top, slot, every] = [roundUp(peak), 100 / points.length, Math.ceil(points.length / MAX_LABELS)];
  const y = (visits: number): number => HEIGHT - BOTTOM - (visits / top) * (HEIGHT - BOTTOM - TOP);
  return (
    <svg
      class="columns"
      height={HEIGHT}
      role="img"
      aria-label={`${title}. The busiest is ${peakLabel}, with ${counted(peak, "visit")}.`}
    >
      {[0, top / 2, top].map((visits) => (
        <g key={visits}>
          <line x2="100%" y1={y(visits)} y2={y(visits)} />
          <text x={-8} y={y(visits) + 4} text-anchor="end">
            {visits.toLocaleString("en", { notation: "compact" })}
          </text>
        </g>
      ))}
      {points.map(([label, visits], index) => (
        <g key={index}>
          <rect x={`${(index + 0.15) * slot}%`} width={`${0.7 * slot}%`} y={y(visits)} height={y(0) - y(visits)}>
            <title>{`${label}: ${counted(visits, "visit")}`}</title>
          </rect>
          {index % every === 0 && (
            <text x={`${(index + 0.5) * slot}%`} y={HEIGHT - 6} text-anchor="middle">
              {label}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}

/** A table's figure, with a bar whose length is `value` out of `most`. */
export function Bar({ value, most, text }: { value: number; most: number; text: string }): JSX.Element {
  return (
    <div class="measure">
      <span>{text}</span>
      <svg height={12} aria-hidden="true">
        <rect width={`${(100 * value) / (most || 1)}%`} height={12} rx={2} />
      </svg>
    </div>
  );
}
