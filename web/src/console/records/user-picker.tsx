import type { JSX } from "preact";
import { Input } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { api, hasRank } from "../session";

const SUGGESTED = 1000;

interface PickerProps {
  label: string;
  value: string;
  onValue: (id: string) => void;
  hint?: string;
  required?: boolean;
}

/** It suggests the first thousand, and takes any id. */
export function UserPicker(props: PickerProps): JSX.Element {
  const users = useLoad(async () => (hasRank("service") ? api().listUsers({ limit: SUGGESTED }).all(SUGGESTED) : []));
  return <Input {...props} placeholder="A user's id" suggestions={users.value?.map(({ id }) => id)} />;
}
