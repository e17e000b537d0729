// Loading, empty and failed, the same everywhere.

import type { ComponentChildren, JSX } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { type Loaded, type Paged, useAction } from "./load";
import { PhrasesContext } from "./phrases";

export function Problem({ error, retry }: { error: unknown; retry?: () => void }): JSX.Element | null {
  const phrases = useContext(PhrasesContext);
  if (!error) return null;
  return (
    <div class="problem" role="alert">
      <span>{phrases.error(error)}</span>
      {retry && (
        <button type="button" onClick={retry}>
          {phrases.retry}
        </button>
      )}
    </div>
  );
}

export function Loading(): JSX.Element {
  return (
    <p class="loading" role="status">
      {useContext(PhrasesContext).loading}
    </p>
  );
}

export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="empty">{children}</p>;
}

interface AwaitProps<T> {
  of: Loaded<T>;
  children: (value: T) => ComponentChildren;
}

export function Await<T>({ of, children }: AwaitProps<T>): JSX.Element {
  return (
    <>
      <Problem error={of.error} retry={of.reload} />
      {of.value !== undefined ? children(of.value) : !of.error && <Loading />}
    </>
  );
}

interface ListProps<T> {
  of: Paged<T>;
  empty: ComponentChildren;
  /** The next page comes as its button nears the screen. */
  isEndless?: boolean;
  children: (items: T[]) => ComponentChildren;
}

export function List<T>({ of, empty, isEndless, children }: ListProps<T>): JSX.Element {
  return (
    <Await of={of}>
      {(items) => (
        <>
          {items.length > 0 ? children(items) : !of.more && <Empty>{empty}</Empty>}
          {of.more && <More load={of.more} count={items.length} isEager={isEndless ?? false} />}
        </>
      )}
    </Await>
  );
}

function More({ load, count, isEager }: { load: () => Promise<void>; count: number; isEager: boolean }): JSX.Element {
  const [phrases, action, button] = [useContext(PhrasesContext), useAction(), useRef<HTMLButtonElement>(null)];
  useEffect(() => {
    const click = (seen: IntersectionObserverEntry[]): unknown =>
      seen.at(-1)?.isIntersecting && button.current?.click();
    const observer = new IntersectionObserver(click, { rootMargin: "1500px" });
    if (isEager && button.current) observer.observe(button.current);
    return () => observer.disconnect();
  }, [count, isEager]);
  return (
    <div class="more">
      <Problem error={action.error} />
      <button type="button" ref={button} aria-busy={action.isBusy} onClick={() => action.run(load)}>
        {phrases.more}
      </button>
    </div>
  );
}
