// Keeps the screens that Back may return to alive outside the document, with their lists, searches and pictures.

import { type ComponentChildren, createContext, createPortal, type JSX } from "preact";
import { useCallback, useRef } from "preact/hooks";
import { entry } from "./route";

const MAX_HIDDEN = 5;

/** Whether the screen is out of the document, waiting for Back. */
export const IsHiddenContext = createContext(false);

interface Visit {
  entry: number;
  box: HTMLElement;
  screen: ComponentChildren;
  isKept: boolean;
}

/** Shows the current history entry's screen. With `isKept`, the screen stays mounted once it is left. */
export function History({ isKept, children }: { isKept: boolean; children: ComponentChildren }): JSX.Element {
  const visits = useRef<Visit[]>([]);
  const box = visits.current.find((visit) => visit.entry === entry.value)?.box ?? document.createElement("div");
  const hidden = visits.current.filter((visit) => visit.isKept && visit.box !== box).slice(-MAX_HIDDEN);
  visits.current = [...hidden, { entry: entry.value, box, screen: children, isKept }];
  // A ref is set before the screen's own effects, which need it to be in the document.
  const show = useCallback(
    (host: HTMLElement | null): void => {
      for (const dialog of host?.querySelectorAll("dialog") ?? []) dialog.close();
      host?.replaceChildren(box);
    },
    [box],
  );
  return (
    <>
      <div class="screen" ref={show} />
      {visits.current.map((visit) => (
        <IsHiddenContext.Provider key={visit.entry} value={visit.box !== box}>
          {createPortal(visit.screen, visit.box)}
        </IsHiddenContext.Provider>
      ))}
    </>
  );
}
