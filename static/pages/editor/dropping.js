// The files that are dropped on the page, with those inside any folder.

const MOST_FILES = 2000; // more than a server takes, so that it can say so

/** @type {(folder: FileSystemDirectoryEntry) => Promise<FileSystemEntry[]>} */
async function entriesOf(folder) {
  const [reader, entries] = [folder.createReader(), /** @type {FileSystemEntry[]} */ ([])];
  for (;;) { // they come a hundred at a time
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length || entries.length > MOST_FILES) return entries;
    entries.push(...batch);
  }
}

/**
 * Call it within the event. A file in a folder is named by its path from there.
 * @param {DataTransfer} dropped
 */
export async function filesIn(dropped) {
  const waiting = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!waiting.some((entry) => entry.isDirectory)) return [...dropped.files];
  const files = [];
  for (const entry of waiting) {
    if (entry.name.startsWith(".") || files.length > MOST_FILES) continue;
    if (entry.isDirectory) {
      waiting.push(...await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry)));
      continue;
    }
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)
    );
    files.push(new File([file], entry.fullPath.split("/").slice(2).join("/") || file.name));
  }
  return files.sort((one, other) => one.name.localeCompare(other.name));
}
