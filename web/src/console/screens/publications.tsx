import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasStatus, type Item, type PublicationFields } from "waypost";
import { Input } from "../../ui/forms";
import { usePages, useSettled } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { plain, when } from "../format";
import { importsEnded } from "../importing/job";
import { usePlaceNames } from "../places";
import { loadWithFiles, shareFiles } from "../records/files";
import { FilterEditor } from "../records/filter";
import { type Kind, NewButton, Records } from "../records/records";
import { PUBLICATION } from "../records/specs";
import { api, hasRank } from "../session";
import { ItemSummary } from "../works";
import { CommentsButton } from "./comments";

export const PUBLICATIONS: Kind = {
  noun: "publication",
  get: loadWithFiles,
  put: (id, fields: PublicationFields) => api().putPublication(id, fields),
  patch: (id, patch) => api().patchPublication(id, patch),
  remove: (id) => api().deletePublication(id),
  finish: shareFiles,
  specs: PUBLICATION,
  blank: { track: true },
  picksId: "if empty",
  consequence: "It is withdrawn from every inbox, and its comments are erased.",
};

export function Publications(): JSX.Element {
  const [[words, setWords], [typed, setTyped], { nameOf }] = [useState(""), useState(""), usePlaceNames()];
  const [q, filter] = [useSettled(words.trim()), useSettled(typed.trim()) || undefined];
  const found = usePages<Item>(
    (cursor) =>
      q || filter ? api().queryItems({ q, filter, cursor, limit: 50 }) : api().listPublications({ cursor, limit: 50 }),
    [q, filter],
    importsEnded.value,
  );
  const actions = (item: Item): JSX.Element => (
    <>
      {hasRank("service") && (
        <a class="button" href={href("why", { publication: item.id })} aria-label={`Why? ${item.id}`}>
          Why?
        </a>
      )}
      <CommentsButton item={item} name={item.id} />
    </>
  );
  return (
    <Screen title="Publications" actions={<NewButton kind={PUBLICATIONS} onChange={found.reload} />}>
      <div class="filters">
        <Input
          type="search"
          label="Search"
          value={words}
          onValue={setWords}
          hint="A search or a filter lists only live publications."
        />
        <FilterEditor
          label="Filter"
          value={typed}
          onValue={setTyped}
          topics={filter ? [] : undefined}
          hint="Such as artists = 'Ada Marsh' AND year_from < 1900"
        />
      </div>
      {!(filter && hasStatus(found.error, 400)) && (
        <Records
          kind={PUBLICATIONS}
          records={found}
          empty={
            q || filter ? "Nothing matches." : <a href={href("import")}>No publication yet. Import a collection.</a>
          }
          actions={actions}
          columns={[
            ["Publication", (item) => <ItemSummary item={item} note={item.id} />],
            ["Topics", ({ topics }) => plain(topics)],
            ["Places", ({ places }) => plain(places?.map(nameOf))],
            ["Made", ({ created_at }) => when(created_at)],
          ]}
        />
      )}
    </Screen>
  );
}
