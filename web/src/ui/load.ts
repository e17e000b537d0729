// Hooks for what takes time, and may fail.

import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { hasStatus, type Page } from "waypost";
import { IsHiddenContext } from "./history";

export interface Loaded<T> {
  /** `undefined` until the first answer. */
  value: T | undefined;
  error: unknown;
  reload(): void;
}

type CountedPage<T> = Page<T> & { total?: number };

export interface Paged<T> extends Loaded<T[]> {
  total?: number | undefined;
  /** Absent at the list's end. */
  more?: (() => Promise<void>) | undefined;
}

/** Another `key` is another question, and starts blank. Another `version` asks again, and keeps the old answer meanwhile. */
export function useLoad<T>(load: () => Promise<T>, key: unknown = null, version: unknown = null): Loaded<T> {
  const question = JSON.stringify(key);
  const [state, setState] = useState<{ question: string; value?: T | undefined; error?: unknown }>();
  const [round, setRound] = useState(0);
  const rounds = useRef({ question, asked: 0, shown: 0 }).current;
  rounds.question = question;
  // A screen that waits for Back asks nothing until it is shown again.
  const [isHidden, causes] = [useContext(IsHiddenContext), useRef<unknown[]>([])];
  if (!isHidden || causes.current.length === 0) causes.current = [question, version, round];
  useEffect(() => {
    const mine = ++rounds.asked;
    // Not only the latest answer, since on a slow line another may always have been asked for meanwhile.
    const show = (change: (old: typeof state) => typeof state): void => {
      if (question !== rounds.question || mine < rounds.shown) return;
      rounds.shown = mine;
      setState(change);
    };
    load().then(
      (value) => show(() => ({ question, value })),
      (error: unknown) => {
        const stands = (old: typeof state): boolean => old?.question === question && !hasStatus(error, 403, 404);
        show((old) => ({ question, value: stands(old) ? old?.value : undefined, error }));
      },
    );
  }, causes.current);
  const known = state?.question === question ? state : undefined;
  return { value: known?.value, error: known?.error, reload: () => setRound((last) => last + 1) };
}

/** As `useLoad`, a page at a time. Asking again fetches as many pages as were shown. */
export function usePages<T>(
  fetchPage: (cursor?: string) => Promise<CountedPage<T>>,
  key: unknown = null,
  version: unknown = null,
): Paged<T> {
  const question = JSON.stringify(key);
  const shown = useRef({ question, count: 1 });
  if (shown.current.question !== question) shown.current = { question, count: 1 };
  const fetchShown = async (): Promise<CountedPage<T>[]> => {
    const pages = [await fetchPage()];
    for (let cursor = pages[0]?.cursor; cursor && pages.length < shown.current.count; cursor = pages.at(-1)?.cursor) {
      pages.push(await fetchPage(cursor));
    }
    return pages;
  };
  const first = useLoad(fetchShown, key, version);
  const [grown, setGrown] = useState<{ from: unknown; pages: CountedPage<T>[] }>();
  const pages = grown && grown.from === first.value ? grown.pages : first.value;
  const cursor = pages?.at(-1)?.cursor;
  // A refresh that overtook the next page has left that page out.
  const isShort = !!cursor && !!pages && pages.length < shown.current.count;
  useEffect(() => void (isShort && first.reload()), [isShort]);
  const more = async (): Promise<void> => {
    if (!pages || !cursor) return;
    const [mine, next] = [shown.current, await fetchPage(cursor)];
    mine.count = pages.length + 1;
    setGrown({ from: first.value, pages: [...pages, next] });
  };
  const value = pages?.flatMap((page) => page.items);
  return { ...first, value, total: pages?.[0]?.total, more: cursor ? more : undefined };
}

export interface Action {
  isBusy: boolean;
  error: unknown;
  /** Does nothing while the last one runs. */
  run(work: () => Promise<unknown>): Promise<void>;
}

export function useAction(): Action {
  const [state, setState] = useState<{ isBusy: boolean; error?: unknown }>({ isBusy: false });
  const isRunning = useRef(false);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    try {
      await work();
      setState({ isBusy: false });
    } catch (error) {
      setState({ isBusy: false, error });
    }
    isRunning.current = false;
  };
  return { isBusy: state.isBusy, error: state.error, run };
}

/** The value, once it has stood still. */
export function useSettled<T>(value: T, ms = 250): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}

/** Counts up while the page is in view. */
export function useBeat(ms: number): number {
  const [beat, setBeat] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setBeat((last) => last + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
  return beat;
}
