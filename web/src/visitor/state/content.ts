// Publications and their files, from the server or from a saved tour.

import { ifMissing, type Publication } from "waypost";
import { translated } from "../translated";
import { orSaved, savedCopy } from "./saved";
import { api } from "./session";

export type Size = "thumb" | undefined;

/** The names of the saved copies. */
export const keys = {
  item: (id: string): string => `item/${id}`,
  artist: (name: string): string => `artist/${name}`,
  file: (id: string, size?: Size): string => `${size ?? "file"}/${id}`,
};

export async function loadItem(id: string): Promise<Publication> {
  return translated(await orSaved(keys.item(id), () => api().getPublication(id)));
}

/** What is known of an artist, such as `born`. */
export function loadArtist(name: string): Promise<Record<string, unknown>> {
  return orSaved(keys.artist(name), async () => (await api().getEntity("artists", name).catch(ifMissing))?.attrs ?? {});
}

/** A file needs the token, so an element can't fetch it itself. It never changes, so a saved copy comes first. */
export async function loadFile(id: string, size?: Size): Promise<Blob> {
  return ((await savedCopy(keys.file(id, size))) ?? (await api().getAttachment(id, { size }))).blob();
}
