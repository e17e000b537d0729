import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../ui/icon";
import { words } from "../words";

const MAX_ZOOM = 8;
const STEP = 2;

type Spot = { clientX: number; clientY: number };

/** Enlarges what it holds by a pinch, a double tap or its buttons. Panning is the browser's own scrolling. */
export function Zoom({
  label,
  children,
}: {
  label: string;
  children: (zoom: number) => ComponentChildren;
}): JSX.Element {
  const [zoom, setZoom] = useState(1);
  const view = useRef<HTMLElement>(null);
  const scrollAfter = useRef<ScrollToOptions>({});
  const pinch = useRef({ spread: 1, zoom: 1 });
  useLayoutEffect(() => view.current?.scrollTo(scrollAfter.current), [zoom]);

  /** What is at `spot`, or else in the middle, stays there. */
  const zoomTo = (wanted: number, spot?: Spot): void => {
    if (!view.current) return;
    const [{ scrollLeft, scrollTop }, box] = [view.current, view.current.getBoundingClientRect()];
    const next = Math.min(MAX_ZOOM, Math.max(1, wanted));
    const [x, y] = spot ? [spot.clientX - box.left, spot.clientY - box.top] : [box.width / 2, box.height / 2];
    scrollAfter.current = { left: ((scrollLeft + x) * next) / zoom - x, top: ((scrollTop + y) * next) / zoom - y };
    setZoom(next);
  };
  const onTouch = (event: TouchEvent): void => {
    const [one, other] = event.touches;
    if (!one || !other) return;
    if (event.cancelable) event.preventDefault();
    const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    if (event.type === "touchstart") pinch.current = { spread, zoom };
    const between = { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
    zoomTo((pinch.current.zoom * spread) / pinch.current.spread, between);
  };
  return (
    <div class="zoom">
      <section
        ref={view}
        dir="ltr"
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: The arrow keys scroll only what has the focus.
        tabIndex={0}
        onTouchStart={onTouch}
        onTouchMove={onTouch}
        onDblClick={(event) => zoomTo(zoom > 1 ? 1 : 3, event)}
      >
        <div style={{ width: `${zoom * 100}%`, height: `${zoom * 100}%` }}>{children(zoom)}</div>
      </section>
      <div class="buttons">
        <button type="button" aria-label={words.media.zoomOut} onClick={() => zoomTo(zoom / STEP)}>
          <Icon name="minus" />
        </button>
        <button type="button" aria-label={words.media.zoomIn} onClick={() => zoomTo(zoom * STEP)}>
          <Icon name="plus" />
        </button>
      </div>
    </div>
  );
}
