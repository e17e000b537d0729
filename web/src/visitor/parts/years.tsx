import type { JSX } from "preact";
import { Input } from "../../ui/forms";
import { words } from "../words";

export type Years = [from: string, to: string];

export function YearFields({
  years: [from, to],
  onYears,
  required,
}: {
  years: Years;
  onYears: (years: Years) => void;
  required?: boolean;
}): JSX.Element {
  return (
    <div class="pair">
      <Input
        type="number"
        step={1}
        label={words.choose.from}
        value={from}
        onValue={(year) => onYears([year, to])}
        required={required}
      />
      <Input
        type="number"
        step={1}
        label={words.choose.to}
        value={to}
        onValue={(year) => onYears([from, year])}
        required={required}
      />
    </div>
  );
}
