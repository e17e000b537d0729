import type { ComponentChildren, JSX } from "preact";
import { type Choice, Select } from "../../ui/forms";
import { plain } from "../format";
import { usePlaceNames } from "../places";
import { Chips, type ListProps } from "./controls";
import { lines } from "./draft";

interface PickerProps {
  label: string;
  /** An id. A record that has several places gives one a line, and keeps them until another place is picked. */
  value: string;
  onValue: (id: string) => void;
  /** The label of the empty choice. */
  none: string;
  hint?: ComponentChildren;
  fault?: ComponentChildren;
  required?: boolean | undefined;
}

export function PlacePicker({ none, ...props }: PickerProps): JSX.Element {
  const [{ choices, nameOf }, { value }] = [usePlaceNames(), props];
  const isListed = !value || choices.some(([id]) => id === value);
  const current: Choice[] = isListed ? [] : [[value, plain(lines(value).map(nameOf))]];
  return <Select {...props} choices={[["", none], ...current, ...choices]} />;
}

export function PlacesPicker(props: ListProps): JSX.Element {
  const [{ choices, nameOf }, { label, values, onValues }] = [usePlaceNames(), props];
  return (
    <div>
      <Select
        label={label}
        value=""
        onValue={(id) => id && onValues([...values, id])}
        choices={[["", "Add a place…"], ...choices.filter(([id]) => !values.includes(id))]}
      />
      <Chips {...props} nameOf={nameOf} />
    </div>
  );
}
