import type { JSX } from "preact";
import { Button, Toggle } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { Await } from "../../ui/states";
import { api, hasRank } from "../session";

export function GuestsToggle(): JSX.Element {
  const space = useLoad(() => api().getSpace());
  const hint = "Anyone who scans a code or opens the app's address gets in, with no account.";
  return (
    <Await of={space}>
      {({ guests = false }) => (
        <Toggle
          label="Let guests in"
          hint={hasRank("service") ? `${hint} This takes effect at once.` : `${hint} The administrator sets this.`}
          isOn={guests}
          isDisabled={!hasRank("service")}
          onToggle={(isOn) => api().patchSpace({ guests: isOn }).then(space.reload)}
        />
      )}
    </Await>
  );
}

/** Shown only while the space lets no guests in. */
export function NoGuestsNotice({ what = "the codes work" }: { what?: string }): JSX.Element | null {
  const space = useLoad(() => api().getSpace());
  if (!space.value || space.value.guests) return null;
  const admit = (): Promise<void> => api().patchSpace({ guests: true }).then(space.reload);
  return (
    <div class="notice">
      <span>This space lets no guests in, so {what} only for those who have a token.</span>
      {hasRank("service") && <Button onClick={admit}>Let guests in</Button>}
    </div>
  );
}
