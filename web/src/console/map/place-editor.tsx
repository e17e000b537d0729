import type { MapLibreMap } from "maplibre-gl";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Place } from "waypost";
import { Form } from "../../ui/forms";
import { parseGeometry } from "../../ui/map/geometry";
import { Section } from "../../ui/screen";
import { nameOfPlace } from "../places";
import { type Fields, useDraft } from "../records/draft";
import { AllFields } from "../records/fields";
import { useFreeIdCheck } from "../records/records";
import { PLACE } from "../records/specs";
import { api } from "../session";
import { DeletePlace } from "./delete-place";
import { FIGURES, type Figure, Sketch } from "./sketch";

export interface Editing {
  /** Absent for a new one. */
  place?: Place;
  /** What is being drawn for it. */
  figure?: Figure;
}

interface EditorProps extends Editing {
  map: MapLibreMap | undefined;
  onFigure: (figure: Figure) => void;
  onClose: () => void;
}

const USUAL_RADIUS_M = "25";

export function PlaceEditor({ map, place, figure, onFigure, onClose }: EditorProps): JSX.Element {
  const [draft, panel] = [useDraft(PLACE, { ...place }), useRef<HTMLDivElement>(null)];
  // Before the paint, or what is typed at once is lost.
  useLayoutEffect(() => panel.current?.querySelector("input")?.focus({ preventScroll: true }), []);
  const geometry = parseGeometry(draft.text("geometry"));
  const hasRadius = geometry !== undefined && !geometry.type.endsWith("Polygon");
  useLayoutEffect(() => {
    if (hasRadius && !draft.text("radius_m")) draft.set("radius_m", USUAL_RADIUS_M);
  }, [hasRadius]);

  const ensureFree = useFreeIdCheck((id) => api().getPlace(id));
  const save = async (fields: Fields): Promise<void> => {
    if (figure && !fields.geometry) throw new Error("draw it on the map first");
    const name = draft.text("name").trim();
    if (!place && !name) throw new Error("give it a name");
    if (!place) await ensureFree(name);
    const body = hasRadius ? fields : { ...fields, radius_m: undefined };
    await (place ? api().patchPlace(place.id, draft.patchTo(body)) : api().putPlace(name, body));
    onClose();
  };
  const buttons = (
    <>
      <button type="button" onClick={onClose}>
        Cancel
      </button>
      {place && <DeletePlace place={place} onDeleted={onClose} />}
    </>
  );
  return (
    <div ref={panel}>
      <Section title={place ? nameOfPlace(place) : "New place"}>
        {map && (
          <fieldset class="buttons">
            <legend class="hint">{geometry ? "Draw it again as" : "Draw it as"}</legend>
            {FIGURES.map(([each, label]) => (
              <button
                key={each}
                type="button"
                aria-pressed={each === (geometry?.type ?? figure)}
                onClick={() => [draft.set("geometry", ""), onFigure(each)]}
              >
                {label}
              </button>
            ))}
          </fieldset>
        )}
        {map && (geometry || figure) && (
          <Sketch
            map={map}
            figure={figure ?? "Polygon"}
            geometry={geometry}
            radiusM={Number(draft.text("radius_m"))}
            onGeometry={(drawn) => draft.set("geometry", JSON.stringify(drawn))}
          />
        )}
        <Form submit="Save" onSubmit={() => draft.save(save)} extra={buttons}>
          <AllFields draft={draft} without={hasRadius ? [] : ["radius_m"]} />
        </Form>
      </Section>
    </div>
  );
}
