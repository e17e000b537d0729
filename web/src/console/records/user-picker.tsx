import type { JSX } from "preact";
import type { User } from "../../api/types";
import { Input } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { api, hasRank } from "../session";

interface PickerProps {
  label: string;
  value: string;
  onValue: (id: string) => void;
  hint?: string;
  required?: boolean;
}

/** It suggests the first thousand, and takes any id. */
export function UserPicker(props: PickerProps): JSX.Element {
  const users = useLoad(async () => (hasRank("service") ? api().all<User>(["users"]) : []));
  return <Input {...props} placeholder="A user's id" suggestions={users.value?.map(({ id }) => id)} />;
}
