import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

interface ScreenProps {
  title: string;
  /** Above the heading. */
  lead?: ComponentChildren;
  /** Beside the heading. */
  actions?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

/** Its heading takes the focus, as a new page's would, so a keyboard skips the navigation. */
export function Screen({ title, lead, actions, children, class: look = "" }: ScreenProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  // Before the paint, or it would undo what the user did at once.
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!document.activeElement?.closest("main")) heading.current?.focus({ preventScroll: true });
  }, []);
  useEffect(() => {
    document.title = title.includes("Waypost") ? title : `${title} · Waypost`;
  }, [title]);
  return (
    <main class={look}>
      <div class="bar heading">
        <div>
          {lead && <div class="lead">{lead}</div>}
          <h1 ref={heading} tabIndex={-1}>
            {title}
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
