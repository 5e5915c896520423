// Keeps a tab's work across a reload. A maze can be too large for sessionStorage, so that holds
// only the key to a record in IndexedDB.

import { mazeAddress } from "./address.js";
import { note } from "./notices.js";
import { say } from "./words.js";

const KEPT_MILLISECONDS = 7 * 24 * 3600 * 1000;
/** New for each load, as a duplicated tab starts with a copy of this one's sessionStorage. */
const key = Date.now() + Math.random();

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

const opening = indexedDB.open("anahori");
opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
const database = await settled(opening).catch(() => null);

/** The work that this tab had at this address, if the address alone would not bring it back. */
export async function restoreDraft() {
  const pointer = JSON.parse(sessionStorage.getItem("draft"));
  if (!database || pointer?.address !== mazeAddress()) return undefined;
  return settled(database.transaction("drafts").objectStore("drafts").get(pointer.key));
}

export async function saveDraft(work) {
  if (work.linkable) return sessionStorage.removeItem("draft");
  try {
    const transaction = database.transaction("drafts", "readwrite");
    const drafts = transaction.objectStore("drafts");
    drafts.delete(IDBKeyRange.upperBound(Date.now() - KEPT_MILLISECONDS));
    drafts.put(work, key);
    transaction.commit();
    sessionStorage.setItem("draft", JSON.stringify({ key, address: mazeAddress() }));
    await settled(transaction);
  } catch {
    note(say("unsaved"));
  }
}
