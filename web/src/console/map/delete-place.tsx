import type { JSX } from "preact";
import { ifMissing, type Place } from "waypost";
import { Confirm } from "../../ui/dialog";
import { useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { Await } from "../../ui/states";
import { counted } from "../format";
import { nameOfPlace } from "../places";
import { api } from "../session";
import { WORKS } from "../works";

export function DeletePlace({ place, onDeleted }: { place: Place; onDeleted: () => void }): JSX.Element {
  return (
    <Confirm
      label="Delete"
      question={`Delete ${nameOfPlace(place)}?`}
      consequence={<Consequence id={place.id} />}
      onConfirm={() => api().deletePlace(place.id).catch(ifMissing).then(onDeleted)}
    />
  );
}

/** Places inside it are not deleted, so their works don't count. */
async function countWorksIn(id: string): Promise<number> {
  let count = 0;
  for await (const { places } of api().queryItems({ topic: WORKS, at: { places: [id] }, limit: 1000 })) {
    if (places?.includes(id)) count++;
  }
  return count;
}

function Consequence({ id }: { id: string }): JSX.Element {
  return (
    <div class="stack">
      <Await of={useLoad(() => countWorksIn(id), id)}>
        {(count) =>
          count === 0 ? (
            <p>No work is in it.</p>
          ) : (
            <p>
              <strong>{counted(count, "work is", "works are")} in it</strong>, and would be left without this room.{" "}
              <a href={href("works", { room: id })}>Move them first</a>
            </p>
          )
        }
      </Await>
      <p>Those in it leave it, what waits there is no longer delivered, and its printed code stops working.</p>
    </div>
  );
}
