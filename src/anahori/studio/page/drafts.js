// Keeps a tab's work across a reload, or a visit to another address and back. A maze can be too
// large for sessionStorage, so that holds for each address only the key to a record in IndexedDB.

import { mazeAddress } from "./address.js";
import { note } from "./notices.js";
import { say } from "./words.js";

const KEPT_MILLISECONDS = 7 * 24 * 3600 * 1000;
/** New for each load, as a duplicated tab starts with a copy of this one's sessionStorage. */
const visit = Date.now() + Math.random();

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
  const key = JSON.parse(sessionStorage.getItem(mazeAddress()));
  if (!database || !key) return undefined;
  return settled(database.transaction("drafts").objectStore("drafts").get(key));
}

export async function saveDraft(work) {
  const address = mazeAddress();
  if (work.linkable) return sessionStorage.removeItem(address);
  try {
    const transaction = database.transaction("drafts", "readwrite");
    const drafts = transaction.objectStore("drafts");
    drafts.delete(IDBKeyRange.upperBound([Date.now() - KEPT_MILLISECONDS]));
    drafts.put(work, [visit, address]);
    transaction.commit();
    sessionStorage.setItem(address, JSON.stringify([visit, address]));
    await settled(transaction);
  } catch {
    note(say("unsaved"));
  }
}
