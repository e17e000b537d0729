type Shelf = "localStorage" | "sessionStorage";

/** A browser may refuse storage. The page then works until it is closed. */
export function recall<T>(shelf: Shelf, name: string): T | undefined {
  try {
    return JSON.parse(window[shelf].getItem(`waypost.${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(shelf: Shelf, name: string, value: unknown): void {
  try {
    if (value === undefined) window[shelf].removeItem(`waypost.${name}`);
    else window[shelf].setItem(`waypost.${name}`, JSON.stringify(value));
  } catch {
    // As above.
  }
}
