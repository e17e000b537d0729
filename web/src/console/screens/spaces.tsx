import type { JSX } from "preact";
import type { Space, SpaceFields } from "waypost";
import { usePages } from "../../ui/load";
import { Screen } from "../../ui/screen";
import { plain } from "../format";
import { type Kind, NewButton, Records } from "../records/records";
import { SPACE } from "../records/specs";
import { api, apiOf, hasRank, session, setSession } from "../session";

const SPACES: Kind = {
  noun: "space",
  get: (id) => apiOf(id).getSpace(),
  put: (id, fields: SpaceFields) => apiOf(id).putSpace(fields),
  patch: (id, patch) => apiOf(id).patchSpace(patch),
  remove: (id) => apiOf(id).deleteSpace(),
  specs: SPACE,
  consequence: "Its users, places, publications and inboxes are erased. That can't be undone.",
};

export function Spaces(): JSX.Element {
  const [current, isAdministrator] = [session.value, hasRank("administrator")];
  const spaces = usePages<Space>(async (cursor) =>
    isAdministrator ? api().listSpaces({ cursor }) : { items: [await api().getSpace()] },
  );
  const open = ({ id }: Space): JSX.Element | undefined =>
    id === current?.space ? undefined : (
      <button type="button" aria-label={`Open ${id}`} onClick={() => setSession(current && { ...current, space: id })}>
        Open
      </button>
    );
  return (
    <Screen title="Spaces" actions={isAdministrator && <NewButton kind={SPACES} onChange={spaces.reload} />}>
      <Records
        kind={SPACES}
        records={spaces}
        empty="There is no space."
        actions={open}
        mayDelete={({ id }) => id !== current?.space}
        columns={[
          [
            "Id",
            ({ id }) => [
              id,
              " ",
              id === current?.space && (
                <span key="open" class="tag">
                  open
                </span>
              ),
            ],
          ],
          ["Guests", ({ guests }) => plain(guests ?? false)],
          ["Time zone", ({ timezone }) => timezone],
        ]}
      />
    </Screen>
  );
}
