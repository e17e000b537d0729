// A resident came by the link to the alerts page. Her app opens there, and leaves out the guide.

import { signal } from "@preact/signals";
import { route } from "../../ui/route";
import { keep, recall } from "../../ui/stored";
import { space } from "../space";
import { session } from "./session";

const STORED_AS = `resident.${space}`;

export const isResident = signal(recall<boolean>("localStorage", STORED_AS) ?? false);

/** Links that ask for the whole app. */
const GUIDE_LINKS = ["enter", "room", "stop", "tour", "join", "signin"];

function setResident(isOne: boolean): void {
  keep("localStorage", STORED_AS, isOne || undefined);
  isResident.value = isOne;
}

route.subscribe(({ screen }) => {
  if (screen === "alerts" && !session.peek()) setResident(true);
  else if (GUIDE_LINKS.includes(screen)) setResident(false);
});
