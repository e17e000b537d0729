import type { JSX } from "preact";
import { Button } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { dismissToast, toast } from "../state/toast";
import { words } from "../words";

/** Place it in a live region. */
export function Toast(): JSX.Element | null {
  if (!toast.value) return null;
  const { text, undo } = toast.value;
  return (
    <div class="toast">
      <span>{text}</span>
      {undo && <Button onClick={() => undo().then(dismissToast)}>{words.moderation.undo}</Button>}
      <button type="button" class="quiet" aria-label={words.moderation.dismiss} onClick={dismissToast}>
        <Icon name="close" />
      </button>
    </div>
  );
}
