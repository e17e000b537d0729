// A collection's pictures, audio, video and transcripts. The server matches them to works, and the page uploads them.

import { gzipSync } from "fflate";
import { hasStatus, type PlanMediaQuery, type PlannedFile, type UploadedFile, type Waypost } from "waypost";
import { inParallel, isRefusal } from "./calls";
import type { Folder } from "./folder";

const MAX_TRANSCRIPT_BYTES = 1 << 20;
const UPLOAD_TIMEOUT_MS = 600_000;
export const FILES_IN_FLIGHT = 4;

export interface MatchedFile extends PlannedFile {
  file: File;
  /** The work has this very file already. */
  isUnchanged: boolean;
}

export interface MatchedWork {
  id: string;
  title?: string | undefined;
  files: MatchedFile[];
}

export interface Matches {
  works: MatchedWork[];
  notOnView: number;
  warnings: string[];
}

const fingerprints = new WeakMap<File, string>();

/** The file's CRC-32 and size, as on the command line. A gzip stream ends with both, and needs no HTTPS to compute. */
async function fingerprint(file: File): Promise<string> {
  const known = fingerprints.get(file);
  if (known) return known;
  const trailer = gzipSync(new Uint8Array(await file.arrayBuffer()), { level: 0 }).slice(-8);
  const made = `${new DataView(trailer.buffer).getUint32(0, true).toString(16).padStart(8, "0")}-${file.size}`;
  fingerprints.set(file, made);
  return made;
}

function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice());
  });
}

export async function matchMedia(
  client: Waypost,
  collection: File,
  folder: Folder,
  query: PlanMediaQuery,
): Promise<Matches> {
  const listed = Array.from(folder, async ([path, file]) => {
    const isText = /\.txt$/i.test(path) && file.size <= MAX_TRANSCRIPT_BYTES;
    return { path, bytes: file.size, ...(isText && { content: await inBase64(file) }) };
  });
  const body = { collection: await inBase64(collection), files: await Promise.all(listed) };
  const plan = await client.planMedia(body, query);
  const works = plan.works.map((work) => ({
    ...work,
    files: work.files.map((planned) => ({ ...planned, file: folder.get(planned.path) as File, isUnchanged: false })),
  }));
  const known = works.flatMap(({ files }) => files).filter(({ imported }) => imported);
  await inParallel(known, FILES_IN_FLIGHT, async (matched) => {
    // A file that can't be read is reported when its turn comes.
    matched.isUnchanged = matched.imported === (await fingerprint(matched.file).catch(() => undefined));
  });
  return { works, notOnView: plan.not_on_view, warnings: plan.warnings };
}

export const toUpload = ({ files }: MatchedWork): MatchedFile[] => files.filter(({ isUnchanged }) => !isUnchanged);

/** Uploads a work's new files, and lists them at once, since an unlisted upload lapses. Returns the warnings. */
export async function saveMedia(client: Waypost, work: MatchedWork): Promise<string[]> {
  const [files, causes] = [[] as UploadedFile[], new Map<string, string>()];
  const causeOf = (error: unknown): string => {
    const isUnreadable = error instanceof DOMException && /^Not(Found|Readable)/.test(error.name);
    if (isUnreadable || isRefusal(error) || hasStatus(error, 404)) return (error as Error).message;
    throw error;
  };
  for (const { slot, file, text } of toUpload(work)) {
    try {
      const read = await fingerprint(file);
      const { id, media_type } = await client.postAttachment(text ?? file, { timeoutMs: UPLOAD_TIMEOUT_MS });
      files.push({ slot, attachment: id, media_type, fingerprint: read });
    } catch (error) {
      causes.set(slot, causeOf(error));
    }
  }
  try {
    const { patch, refused } = await client.planAttachments({ publication: work.id, files });
    for (const [slot, cause] of Object.entries(refused)) causes.set(slot, cause);
    if (patch) await client.patchPublication(work.id, patch);
  } catch (error) {
    for (const { slot } of files) causes.set(slot, causeOf(error));
  }
  const failed = work.files.filter(({ slot }) => causes.has(slot));
  return failed.map(({ slot, path }) => `\`${path}\` is not used: ${causes.get(slot)}`);
}
