import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import type { AddressFields, UserAddress } from "waypost";
import { useDraftState } from "../../ui/drafts";
import { Button, type Choice, Form, Input, Select } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { Mistake } from "../errors";
import { addresses, alerts } from "../state/alerts";
import { api } from "../state/session";
import { placeName, places } from "../state/whereabouts";
import { words } from "../words";
import { LazyMap } from "./lazy-map";
import { formatSpot, locate, parseSpot, type Spot } from "./spot";

const say = words.addresses;
const EXAMPLE = "51.7520, -1.2577";

/** The address is a point or a place, whichever was given last. */
interface Where {
  spot?: Spot | undefined;
  typed?: string;
  place?: string | undefined;
}

function whereOf({ lat, lon, place }: Partial<UserAddress> = {}): Where {
  return lat === undefined || lon === undefined ? { place } : { spot: { lat, lon } };
}

function fieldsOf({ spot, typed, place }: Where): AddressFields {
  if (place) return { place };
  if (!spot) throw new Mistake(typed ? say.badCoordinates({ example: EXAMPLE }) : say.needsPoint);
  if (spot.isVague) throw new Mistake(say.tooFar);
  return { lat: spot.lat, lon: spot.lon };
}

function placeChoices(): Choice[] {
  const { compare } = new Intl.Collator(words.locale, { numeric: true });
  return (places.value ?? [])
    .filter(({ owner }) => !owner)
    .map(({ id }): Choice => [id, placeName(id)])
    .sort(([, one], [, other]) => compare(one, other));
}

export function AddressForm({ address, onDone }: { address?: UserAddress; onDone: () => void }): JSX.Element {
  const [name, setName] = useDraftState("name", address?.name ?? (addresses.value?.length ? "" : say.home));
  const [where, setWhere] = useDraftState("where", whereOf(address));
  const pick = useCallback((spot: Spot): void => setWhere({ spot }), []);
  const choices = placeChoices();
  const save = async (id: string): Promise<void> => {
    await api().putAddress("me", id, { name: name.trim(), ...fieldsOf(where) });
    await Promise.all([addresses.reload(), alerts.reload()]);
    onDone();
  };
  return (
    <Form submit={say.save} onSubmit={({ key }) => save(address?.id ?? key)}>
      <Input label={say.name} value={name} onValue={setName} maxLength={60} required />
      <p class="hint">{say.mapHint}</p>
      <LazyMap>{({ SpotPicker }) => <SpotPicker spot={where.spot} onSpot={pick} />}</LazyMap>
      {isSecureContext && (
        <Button onClick={() => locate().then(pick)}>
          <Icon name="pin" />
          {say.locate}
        </Button>
      )}
      <details open={address?.place !== undefined || undefined}>
        <summary>{say.otherWays}</summary>
        <div class="stack">
          {choices.length > 0 && (
            <Select
              label={say.place}
              value={where.place ?? ""}
              onValue={(place) => setWhere({ place })}
              choices={[["", say.noPlace], ...choices]}
            />
          )}
          <div class="ltr-input">
            <Input
              label={say.coordinates}
              placeholder={EXAMPLE}
              value={where.typed ?? (where.spot ? formatSpot(where.spot) : "")}
              onValue={(typed) => setWhere({ typed, spot: parseSpot(typed) })}
            />
          </div>
        </div>
      </details>
    </Form>
  );
}
