// Keeps what was typed into a form after the form is closed, until it is sent.

import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useState } from "preact/hooks";

/** The values of a form's fields, by name. */
export type DraftStore = Map<string, unknown>;

export const DraftContext = createContext<DraftStore | undefined>(undefined);

const namedDrafts = new Map<string, DraftStore>();

/** A draft that lasts until the page is closed, whichever screens are shown meanwhile. */
export function draftNamed(name: string): DraftStore {
  const draft = namedDrafts.get(name) ?? new Map();
  namedDrafts.set(name, draft);
  return draft;
}

/** For a form that is not in a dialog. `Opener` gives its own content a draft. */
export function DraftScope({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return <DraftContext.Provider value={draftNamed(name)}>{children}</DraftContext.Provider>;
}

/** `useState` for a field of a form. A value that was set comes back when the form is opened again. */
export function useDraftState<T>(name: string, initial: T): [T, (next: T | ((old: T) => T)) => void] {
  const [own] = useState<DraftStore>(() => new Map());
  const [draft, [, setEdits]] = [useContext(DraftContext) ?? own, useState(0)];
  const read = (): T => (draft.has(name) ? (draft.get(name) as T) : initial);
  const write = (next: T | ((old: T) => T)): void => {
    draft.set(name, next instanceof Function ? next(read()) : next);
    setEdits((count) => count + 1);
  };
  return [read(), write];
}
