import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Toggle } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { canPush, isPushOn, setPush } from "../state/device";
import { words } from "../words";

const say = words.inbox;

export function PushToggle({ label, onChange }: { label: string; onChange?: () => void }): JSX.Element {
  const [known, [chosen, setChosen]] = [useLoad(isPushOn), useState<boolean>()];
  const toggle = async (isOn: boolean): Promise<void> => {
    await setPush(isOn);
    setChosen(isOn);
    onChange?.();
  };
  return (
    <Toggle
      label={label}
      hint={canPush ? undefined : isSecureContext ? say.pushUnsupported : say.pushNeedsHttps}
      isOn={chosen ?? known.value ?? false}
      isDisabled={!canPush}
      onToggle={toggle}
    />
  );
}
