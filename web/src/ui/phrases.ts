import { createContext } from "preact";

/** The words of the shared components. Each page brings its own. */
export interface Phrases {
  /** The page's name, in the tab's title. */
  site: string;
  loading: string;
  retry: string;
  more: string;
  close: string;
  cancel: string;
  error(error: unknown): string;
}

export const PhrasesContext = createContext<Phrases>({
  site: "Waypost",
  loading: "Loading…",
  retry: "Try again",
  more: "Show more",
  close: "Close",
  cancel: "Cancel",
  error: (error) => {
    const text = error instanceof Error ? error.message : String(error);
    return text.charAt(0).toUpperCase() + text.slice(1);
  },
});
