// The files of a folder that was chosen or dropped.

/** Files by their paths, with `/` between the parts. */
export type Folder = Map<string, File>;

/** A path without the chosen folder itself, as the command line sees it. */
const below = (path: string): string => path.slice(path.indexOf("/") + 1);

export function chosenFolder(files: File[]): Folder {
  return new Map(files.map((file) => [below(file.webkitRelativePath) || file.name, file]));
}

export interface Dropped {
  /** Such as a spreadsheet. */
  documents: File[];
  media: Folder;
}

export const isMedia = (file: File): boolean => /^(image|audio|video)\//.test(file.type);

/** Call it during the event, since the browser then withdraws the items. */
export async function readDrop(transfer: DataTransfer): Promise<Dropped> {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry());
  const folders = entries.filter((entry): entry is FileSystemDirectoryEntry => !!entry?.isDirectory);
  const loose = Array.from(transfer.files).filter((file) => !folders.some(({ name }) => name === file.name));
  const media = chosenFolder(loose.filter(isMedia));
  for (const folder of folders) await addFiles(folder, folders.length > 1 ? `${folder.name}/` : "", media);
  return { documents: loose.filter((file) => !isMedia(file)), media };
}

async function addFiles(folder: FileSystemDirectoryEntry, prefix: string, files: Folder): Promise<void> {
  const reader = folder.createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const entry of entries) {
      if (entry.isDirectory) await addFiles(entry as FileSystemDirectoryEntry, `${prefix}${entry.name}/`, files);
      else files.set(prefix + entry.name, await new Promise((entry as FileSystemFileEntry).file.bind(entry)));
    }
  }
}
