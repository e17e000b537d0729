import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ifMissing } from "waypost";
import { Input } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { api, hasRank } from "../session";
import { Chips, type ListProps } from "./controls";

const SUGGESTED = 1000;

/** The first thousand users' labels, by id. Only a service may list users. */
function useUserLabels(version?: unknown): Map<string, string> {
  const load = async (): Promise<Map<string, string>> => {
    const users = hasRank("service") ? await api().listUsers({ limit: SUGGESTED }).all(SUGGESTED) : [];
    return new Map(users.map(({ id, name }) => [id, name && name !== id ? `${name} (${id})` : id]));
  };
  return useLoad(load, null, version).value ?? new Map();
}

function idOf(typed: string, labels: Map<string, string>): string {
  return labels.has(typed) ? typed : ([...labels].find(([, label]) => label === typed)?.[0] ?? typed);
}

interface PickerProps {
  label: string;
  value: string;
  onValue: (id: string) => void;
  hint?: string;
  required?: boolean;
  /** The users are listed again when this changes. */
  version?: unknown;
}

/** It suggests users by name, and takes any id. */
export function UserPicker({ value, onValue, version, ...props }: PickerProps): JSX.Element {
  const [labels, [typed, setTyped]] = [useUserLabels(version), useState<string>()];
  return (
    <Input
      {...props}
      value={typed ?? labels.get(value) ?? value}
      onValue={(text) => [setTyped(text), onValue(idOf(text, labels))]}
      placeholder="A user's name or id"
      suggestions={[...labels.values()]}
    />
  );
}

export function UsersPicker(props: ListProps): JSX.Element {
  const [labels, [typed, setTyped], { label, values, onValues }] = [useUserLabels(), useState(""), props];
  const add = (): void => {
    if (typed.trim()) onValues([...new Set([...values, idOf(typed.trim(), labels)])]);
    setTyped("");
  };
  const addOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !typed) return;
    event.preventDefault();
    add();
  };
  // Leaving the field adds its user too. Otherwise Save would ignore a typed name, and publish to everyone.
  return (
    <fieldset onKeyDown={addOnEnter} onFocusOut={add}>
      <Input
        label={label}
        value={typed}
        onValue={setTyped}
        placeholder="Type a name or id, and press Enter"
        suggestions={[...labels.values()]}
      />
      <Chips {...props} nameOf={(id) => labels.get(id) ?? id} />
    </fieldset>
  );
}

/** Staff may not read users' records, so they get the id. */
export function UserName({ id }: { id: string | undefined }): JSX.Element {
  const user = useLoad(async () => (id && hasRank("service") ? api().getUser(id).catch(ifMissing) : undefined), id);
  return <bdi>{user.value?.name ?? id ?? "The administrator"}</bdi>;
}
