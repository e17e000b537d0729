// The users of a fleet. A vehicle is any user but a service, and a recipient of rules is a service.

import type { User } from "waypost";
import type { Choice } from "../../ui/forms";
import { api } from "../session";

export const MAX_USERS = 20_000;
export const PAGE = { limit: 1000 };

export const { compare: compareNames } = new Intl.Collator(undefined, { numeric: true });

export const nameOfUser = ({ id, name }: User): string => name || id;

export interface Fleet {
  vehicles: User[];
  recipients: User[];
  groups: string[];
  /** Whether the space may have more users than were loaded. */
  isCut: boolean;
  /** A user who is not known keeps their id. */
  nameOf(id: string): string;
}

export async function loadFleet(): Promise<Fleet> {
  const users = await api().listUsers(PAGE).all(MAX_USERS);
  const vehicles = users.filter(({ role }) => role !== "service");
  const names = new Map(users.map((user) => [user.id, nameOfUser(user)]));
  return {
    vehicles,
    recipients: users.filter(({ role }) => role === "service"),
    groups: [...new Set(vehicles.flatMap(({ groups }) => groups))]
      .filter((id) => !id.startsWith("~"))
      .sort(compareNames),
    isCut: users.length === MAX_USERS,
    nameOf: (id) => names.get(id) ?? id,
  };
}

/** `current` stays a choice even if nothing has it any more. */
export function choicesOf(none: string, values: string[], current = ""): Choice[] {
  return [["", none], ...[...new Set([...values, current])].filter(Boolean).map((value): Choice => [value, value])];
}
