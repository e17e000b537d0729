import type { ComponentChildren, JSX } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { IsHiddenContext } from "./history";
import { PhrasesContext } from "./phrases";
import { lastScroll } from "./route";

interface ScreenProps {
  title: string;
  /** The title's language, if it may not be the page's. */
  lang?: string | undefined;
  /** Above the heading. */
  lead?: ComponentChildren;
  /** Beside the heading. */
  actions?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

/** Its heading takes the focus, as a new page's would, so a keyboard skips the navigation. */
export function Screen({ title, lang, lead, actions, children, class: look = "" }: ScreenProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  const [isHidden, { site }] = [useContext(IsHiddenContext), useContext(PhrasesContext)];
  // Before the paint, or it would undo what the user did at once.
  useLayoutEffect(() => {
    if (isHidden) return;
    scrollTo(0, lastScroll());
    if (!document.activeElement?.closest("main")) heading.current?.focus({ preventScroll: true });
  }, [isHidden]);
  useEffect(() => {
    if (!isHidden) document.title = title.includes(site) ? title : `${title} · ${site}`;
  }, [title, isHidden]);
  return (
    <main class={look}>
      <div class="bar heading">
        <div>
          {lead && <div class="lead">{lead}</div>}
          <h1 ref={heading} tabIndex={-1} lang={lang}>
            <bdi>{title}</bdi>
          </h1>
        </div>
        {actions && <div class="buttons">{actions}</div>}
      </div>
      {children}
    </main>
  );
}

interface SectionProps {
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, action, children }: SectionProps): JSX.Element {
  return (
    <section class="stack" aria-label={title}>
      <div class="bar">
        <h2>{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}
