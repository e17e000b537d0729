// One vehicle's days, tracking links and devices.

import type { JSX } from "preact";
import type { DeviceFields } from "waypost";
import { useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Await } from "../../ui/states";
import { Day } from "../fleet/day";
import { nameOfUser } from "../fleet/fleet";
import { HistorySetting } from "../fleet/history";
import { Links } from "../fleet/links";
import { duration } from "../format";
import { type Kind, NewButton, Records, useRecords } from "../records/records";
import { DEVICE } from "../records/specs";
import { api } from "../session";

const USUAL_STALE_AFTER_S = 300;

export function VehicleScreen({ id = "", day }: { id?: string | undefined; day?: string | undefined }): JSX.Element {
  const loaded = useLoad(() => Promise.all([api().getUser(id), api().getSpace()]), id);
  return (
    <Screen
      lead={<a href={href("vehicles")}>Vehicles</a>}
      title={loaded.value ? nameOfUser(loaded.value[0]) : id}
      actions={
        <a class="button" href={href("user", { id })}>
          Tokens and channels
        </a>
      }
    >
      <Await of={loaded}>
        {([user, space]) => (
          <>
            {(user.track_retention_s ?? space.track_retention_s ?? 0) > 0 ? (
              <Day user={id} zone={space.timezone} initial={day} />
            ) : user.track_retention_s === 0 ? (
              <p class="notice">History is off for this vehicle, by its own setting under Users.</p>
            ) : (
              <HistorySetting space={space} onChange={loaded.reload} />
            )}
            <Links user={id} />
            <Devices user={id} />
          </>
        )}
      </Await>
    </Screen>
  );
}

function Devices({ user }: { user: string }): JSX.Element {
  const kind: Kind = {
    noun: "device",
    get: (id) => api().getDevice(user, id),
    put: (id, fields: DeviceFields) => api().putDevice(user, id, fields),
    patch: (id, patch) => api().patchDevice(user, id, patch),
    remove: (id) => api().deleteDevice(user, id),
    specs: DEVICE,
    consequence: "It loses its priority, and positions that name its external id no longer reach this vehicle.",
  };
  const devices = useRecords((query) => api().listDevices(user, query));
  return (
    <Section title="Devices" action={<NewButton kind={kind} onChange={devices.reload} />}>
      <Records
        kind={kind}
        records={devices}
        empty="No device is listed. List them if the vehicle has more than one, or reports through Traccar."
        columns={[
          ["Id", ({ id }) => id],
          ["Priority", ({ priority = 0 }) => priority],
          ["External id", ({ external_id }) => external_id],
          ["Gives way after", ({ stale_after_s = USUAL_STALE_AFTER_S }) => duration(stale_after_s)],
        ]}
      />
    </Section>
  );
}
