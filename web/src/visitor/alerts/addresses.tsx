import type { JSX } from "preact";
import { ifMissing, type UserAddress } from "waypost";
import { Opener } from "../../ui/dialog";
import { Button, Toggle } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { Section } from "../../ui/screen";
import { List } from "../../ui/states";
import { HistoryNotice } from "../parts/history-notice";
import { addresses, alerts } from "../state/alerts";
import { api } from "../state/session";
import { showToast } from "../state/toast";
import { gps, placeName, setGps } from "../state/whereabouts";
import { words } from "../words";
import { AddressForm } from "./address-form";
import { addressName } from "./labels";
import { formatSpot } from "./spot";

const say = words.addresses;

const reload = (): Promise<unknown> => Promise.all([addresses.reload(), alerts.reload()]);

async function remove({ id, name, lat, lon, place }: UserAddress): Promise<void> {
  const undo = (): Promise<unknown> => api().putAddress("me", id, { name, lat, lon, place }).then(reload);
  await api().deleteAddress("me", id).catch(ifMissing);
  showToast(say.removed({ name: addressName(id) }), undo);
  await reload();
}

export function Addresses(): JSX.Element {
  return (
    <Section title={say.title}>
      <List of={addresses} empty={say.none}>
        {(all) => (
          <ul class="rows">
            {all.map((address) => (
              <Row key={address.id} address={address} />
            ))}
          </ul>
        )}
      </List>
      <Opener
        class={addresses.value?.length ? undefined : "primary"}
        title={say.add}
        label={[<Icon key="icon" name="plus" />, say.add]}
      >
        {(close) => <AddressForm onDone={close} />}
      </Opener>
      <p class="hint">{say.private}</p>
      {isSecureContext && (
        <div class="card stack">
          <HistoryNotice />
          <Toggle label={say.gps} hint={gps.value.trouble ?? say.gpsHint} isOn={gps.value.isOn} onToggle={setGps} />
        </div>
      )}
    </Section>
  );
}

function Row({ address }: { address: UserAddress }): JSX.Element {
  const [{ id, lat = 0, lon = 0, place }, name] = [address, addressName(address.id)];
  return (
    <li class="bar slim">
      <div class="grows">
        <bdi>{name}</bdi>
        <div class="meta">
          <bdi dir={place ? "auto" : "ltr"}>{place ? placeName(place) : formatSpot({ lat, lon })}</bdi>
        </div>
      </div>
      <Opener key={id} class="quiet" name={say.change({ name })} title={name} label={words.compose.edit}>
        {(close) => <AddressForm address={address} onDone={close} />}
      </Opener>
      <Button class="quiet" label={say.remove({ name })} onClick={() => remove(address)}>
        <Icon name="close" />
      </Button>
    </li>
  );
}
