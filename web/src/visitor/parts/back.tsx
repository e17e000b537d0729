import type { JSX } from "preact";
import { Icon } from "../../ui/icon";
import { canGoBack, replace } from "../../ui/route";
import { words } from "../words";

export function Back(): JSX.Element {
  return (
    <button type="button" class="quiet back" onClick={() => (canGoBack() ? history.back() : replace("here"))}>
      <Icon name="back" />
      {words.item.back}
    </button>
  );
}
