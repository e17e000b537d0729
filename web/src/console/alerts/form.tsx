// Writes an alert or a change to one, and has it checked before it is sent.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Area, Publication, PublicationFields } from "waypost";
import { useDraftState } from "../../ui/drafts";
import { Form, Select } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { Problem } from "../../ui/states";
import type { Submission } from "../../ui/submission";
import { plain } from "../format";
import { AreaPicker } from "../map/area-picker";
import { loadPlaces } from "../places";
import { type Draft, type Fields, lines, localTime, useDraft } from "../records/draft";
import { Field } from "../records/fields";
import { nameOfLanguage } from "../records/languages";
import { PlacesPicker } from "../records/place-picker";
import { PUBLICATION } from "../records/specs";
import { subscribeEveryone } from "./everyone";
import { Review } from "./review";

const HOURS = [1, 6, 24];

interface FormProps {
  alert?: Publication;
  /** Above the fields. */
  notice?: ComponentChildren;
  /** Gets the whole alert, and the patch from `alert` to it. */
  onSend: (body: PublicationFields, patch: Fields, submission: Submission) => Promise<void>;
}

/** A field of a publication, without the files that an alert has no use for. */
export function AlertField({
  draft,
  name,
  isRequired = false,
}: {
  draft: Draft;
  name: string;
  isRequired?: boolean;
}): JSX.Element | null {
  const spec = draft.specs.find((each) => each.name === name);
  const parts = spec?.parts?.filter(({ kind }) => kind !== "files");
  return spec ? <Field draft={draft} spec={{ ...spec, isRequired, parts }} /> : null;
}

function refusePast(expiry: string | undefined): void {
  if (expiry && Date.parse(expiry) <= Date.now()) {
    throw new Error("the expiry has already passed, so no one would get this. Choose a later time, or none");
  }
}

/** The languages whose readers would still get the old words. */
function staleLanguages(before: Publication, after: PublicationFields): string[] {
  const reworded = (["title", "text"] as const).filter((part) => before[part] !== after[part]);
  return Object.entries(after.translations ?? {})
    .filter(([tag, now]) => reworded.some((part) => now[part] && now[part] === before.translations?.[tag]?.[part]))
    .map(([tag]) => nameOfLanguage(tag));
}

/** The server keeps a translation beside new words only if the patch gives it again. */
function withTranslations(patch: Fields, { translations = {} }: PublicationFields): Fields {
  const changes = (patch.translations ?? {}) as Record<string, Fields | null>;
  const given = Object.entries(translations).map(([tag, words]) => [tag, { ...words, ...changes[tag] }]);
  return { ...patch, translations: { ...changes, ...Object.fromEntries(given) } };
}

export function AlertForm({ alert, notice, onSend }: FormProps): JSX.Element {
  const draft = useDraft(
    PUBLICATION,
    alert ? { priority: "normal", ...alert } : { topics: ["alerts"], priority: "normal" },
  );
  const [reach, setReach] = useDraftState(
    "reach",
    alert?.area ? "area" : alert && !alert.places ? "everyone" : "place",
  );
  const [area, setArea] = useDraftState<Area | undefined>("area", alert?.area);
  const [reviewed, setReviewed] = useState<PublicationFields>();
  const places = useLoad(loadPlaces);
  const chosen = lines(draft.text("places"));

  const review = async (fields: Fields): Promise<void> => {
    const body = {
      ...(fields as PublicationFields),
      places: reach === "place" ? chosen : undefined,
      area: reach === "area" ? area : undefined,
    };
    if (reach === "place" && chosen.length === 0) throw new Error("choose a place first");
    if (reach === "area" && !area) throw new Error("draw the area first");
    refusePast(body.expires_at);
    setReviewed(body);
  };
  if (reviewed) {
    const stale = alert ? staleLanguages(alert, reviewed) : [];
    const send = async (submission: Submission): Promise<void> => {
      refusePast(reviewed.expires_at);
      await subscribeEveryone();
      const patch = draft.patchTo(reviewed);
      await onSend(reviewed, stale.length > 0 ? withTranslations(patch, reviewed) : patch, submission);
    };
    return (
      <Review alert={reviewed} isChange={!!alert} onSend={send} onBack={() => setReviewed(undefined)}>
        {stale.length > 0 && (
          <p class="notice">
            You changed the words, and not their translation. Readers of {plain(stale)} would get the old ones.
          </p>
        )}
      </Review>
    );
  }
  return (
    <Form submit="Review" onSubmit={() => draft.save(review)}>
      {notice}
      <AlertField draft={draft} name="title" isRequired />
      <AlertField draft={draft} name="text" />
      <AlertField draft={draft} name="priority" />
      {!alert && <AlertField draft={draft} name="drill" />}
      <Select
        label="Send it to"
        hint={
          reach === "everyone"
            ? "It reaches every user, and whoever joins while it lasts."
            : "It reaches whoever is there or has an address there, and whoever comes while it lasts."
        }
        value={reach}
        onValue={setReach}
        choices={[
          ["place", "Rooms or places"],
          ["area", "An area on the map"],
          ["everyone", "Everyone"],
        ]}
      />
      <Problem error={places.error} retry={places.reload} />
      {reach === "place" && (
        <PlacesPicker label="Place" values={chosen} onValues={(ids) => draft.set("places", ids.join("\n"))} />
      )}
      {reach === "area" && places.value && <AreaPicker places={places.value} area={area} onArea={setArea} />}
      <div class="expiry">
        <AlertField draft={draft} name="expires_at" />
        {HOURS.map((hours) => (
          <button
            key={hours}
            type="button"
            onClick={() => draft.set("expires_at", localTime(Date.now() + hours * 3_600_000))}
          >
            In {hours} h
          </button>
        ))}
      </div>
      <AlertField draft={draft} name="translations" />
    </Form>
  );
}
