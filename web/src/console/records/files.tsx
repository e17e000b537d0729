// A publication's files, and how its translations share them.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Attachment, Publication, PublicationFields } from "waypost";
import { type FileKind, kindOfFile, Player, Thumbnail } from "../media";
import { api } from "../session";
import { Group, type ListProps, OrderButtons, UploadButton } from "./controls";
import type { Fields } from "./draft";

/** The files that an editor has loaded or uploaded, by id. A file never changes. */
const known = new Map<string, Attachment & { name?: string }>();

const kindOf = (id: string): FileKind => kindOfFile(known.get(id));

export async function loadWithFiles(id: string): Promise<Publication> {
  const publication = await api().getPublication(id);
  for (const file of publication.media ?? []) known.set(file.id, { ...known.get(file.id), ...file });
  return publication;
}

/** What a translation takes from the original: each kind of file that it lacks, except another recording's transcript. */
function inherited(original: string[], own: string[]): string[] {
  const replaced = new Set(own.map(kindOf));
  if (replaced.has("Audio") || replaced.has("Video")) replaced.add("Transcript");
  return original.filter((id) => !replaced.has(kindOf(id)));
}

/** The files of a translation that are not the original's. */
export function ownFiles(listed: unknown, { attachments: original = [] }: Partial<PublicationFields>): string[] {
  return ((listed ?? []) as string[]).filter((id) => !original.includes(id));
}

/** A translation's files replace the original's, so one with its own audio must list the original's picture too. */
export function shareFiles(fields: Partial<PublicationFields>, record: Partial<PublicationFields>): Fields {
  const { attachments: original = [], translations } = fields;
  const isSame = (one: string[] = [], other: string[] = []): boolean => one.join() === other.join();
  const shared = Object.entries(translations ?? {}).map(([language, translation]) => {
    const before = record.translations?.[language]?.attachments;
    if (isSame(original, record.attachments) && isSame(translation.attachments, before)) return [language, translation];
    const own = ownFiles(translation.attachments, record);
    const attachments = own.length > 0 ? [...inherited(original, own), ...own] : undefined;
    return [language, { ...translation, attachments }];
  });
  return { ...fields, translations: translations && Object.fromEntries(shared) };
}

function size(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

const HINT = "The first picture leads. A plain text file (.txt) is the transcript.";

export function FileList({ label, values, onValues, hint = HINT }: ListProps & { hint?: string }): JSX.Element {
  // The form may change while a file uploads.
  const latest = useRef({ values, onValues });
  latest.current = { values, onValues };
  const upload = async (files: File[]): Promise<void> => {
    for (const file of files) {
      const saved = await api()
        .postAttachment(file)
        .catch((error: Error) => Promise.reject(new Error(`“${file.name}” was not uploaded: ${error.message}`)));
      known.set(saved.id, { ...saved, name: file.name });
      latest.current.onValues([...latest.current.values, saved.id]);
    }
  };
  const row = (id: string, index: number): JSX.Element => {
    const [file, kind] = [known.get(id), kindOf(id)];
    const name = `${kind} ${values.slice(0, index + 1).filter((other) => kindOf(other) === kind).length}`;
    const facts = [file?.name, file?.width && `${file.width} × ${file.height}`, file && size(file.bytes)];
    return (
      <li key={id}>
        <div class="summary">
          {kind === "Picture" && <Thumbnail id={id} />}
          <div>
            {name}
            <div class="meta">
              {facts.filter(Boolean).join(" · ")}
              {kind === "File" && " · The app can't show or play it."}
            </div>
          </div>
        </div>
        {file && <Player file={file} />}
        <OrderButtons name={name} index={index} values={values} onValues={onValues} />
      </li>
    );
  };
  return (
    <Group label={label}>
      {values.length > 0 && <ol class="rows ordered">{values.map(row)}</ol>}
      <UploadButton label="Add files" isMultiple onFiles={upload} />
      <p class="hint">{hint}</p>
    </Group>
  );
}
