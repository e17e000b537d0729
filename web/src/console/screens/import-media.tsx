// Choosing a folder of pictures and audio, and which work each of its files would go to.

import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Input } from "../../ui/forms";
import { Section } from "../../ui/screen";
import { counted } from "../format";
import { chosenFolder, type Folder } from "../importing/folder";
import type { MatchedFile, MatchedWork, Matches } from "../importing/media";
import { Table } from "../table";
import "./import.css";

/** Each shows a picture of full size. */
const WORKS_SHOWN = 20;
const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

export function FolderChoice({
  folder,
  onFolder,
}: {
  folder: Folder;
  onFolder: (folder: Folder) => void;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    onFolder(chosenFolder(Array.from(currentTarget.files ?? [])));
    currentTarget.value = "";
  };
  return (
    <Section title="Pictures and audio">
      <p class="narrow">
        Name each file after its work's id or accession number. For the work w1, <code>w1.jpg</code> is the picture,{" "}
        <code>w1_2.jpg</code> another view, <code>w1.mp3</code> the audio, <code>w1_fr.mp3</code> the audio in French,
        and <code>w1.txt</code> the transcript. A column of file names works too.
      </p>
      <div class="buttons">
        <button type="button" onClick={() => input.current?.click()}>
          Choose a folder
        </button>
        {folder.size > 0 && (
          <>
            <span>{counted(folder.size, "file")} chosen</span>
            <button type="button" class="quiet" onClick={() => onFolder(new Map())}>
              Leave them out
            </button>
          </>
        )}
      </div>
      <input ref={input} type="file" hidden onChange={onChange} {...{ webkitdirectory: true }} />
    </Section>
  );
}

export function tallyOf({ works }: Matches): Record<string, number> {
  const files = works.flatMap((work) => work.files);
  const created = files.filter(({ imported }) => !imported).length;
  const unchanged = files.filter(({ isUnchanged }) => isUnchanged).length;
  return { created, updated: files.length - created - unchanged, unchanged };
}

export function MatchedFiles({ matches: { works, notOnView } }: { matches: Matches }): JSX.Element {
  const [search, setSearch] = useState("");
  const wordsOf = ({ id, title, files }: MatchedWork): string =>
    [id, title, ...files.map(({ path }) => path)].join(" ");
  const found = works.filter((work) => wordsOf(work).toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <Section title="Matched files">
      <p>
        The folder has files for {counted(works.length, "work")}.{" "}
        {notOnView > 0 && `${counted(notOnView, "file is", "files are")} of works that are not on view, and skipped.`}
      </p>
      {works.length > WORKS_SHOWN && (
        <div class="narrow">
          <Input label="Find a work or a file" type="search" value={search} onValue={setSearch} />
        </div>
      )}
      {found.length > 0 && (
        <Table
          label="Matched files"
          rows={found.slice(0, WORKS_SHOWN)}
          keyOf={({ id }) => id}
          columns={[
            ["Picture", ({ files }) => files[0]?.kind === "picture" && <Picture file={files[0].file} />],
            ["Work", ({ title }) => title ?? ""],
            ["Id", ({ id }) => id],
            ["Files", ({ files }) => <ul class="matched-files">{files.map(fileLine)}</ul>],
          ]}
        />
      )}
      {found.length > WORKS_SHOWN && (
        <p class="meta">
          These are the first {WORKS_SHOWN} of {counted(found.length, "work")}.
        </p>
      )}
    </Section>
  );
}

function fileLine({ path, slot, kind, language, imported, isUnchanged }: MatchedFile): JSX.Element {
  const change = isUnchanged ? ", already imported" : imported && ", replaces the old one";
  return (
    <li key={slot}>
      {path}{" "}
      <span class="meta">
        {kind}
        {language && ` in ${LANGUAGES.of(language)}`}
        {change}
      </span>
    </li>
  );
}

function Picture({ file }: { file: File }): JSX.Element {
  const url = useMemo(() => URL.createObjectURL(file), [file]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img class="matched-picture" src={url} alt="" loading="lazy" decoding="async" />;
}
