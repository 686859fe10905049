// Keeps each draft's spreadsheets in IndexedDB, since they are too large for the storage that holds its text.
const VERSION = 1;
const STORE = "tables";
const kept = new Map(); // for a browser that stores nothing

function settled(request, event = "onsuccess") {
  return new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });
}

let database;

async function transaction(mode) {
  database ??= settled(
    Object.assign(indexedDB.open("sorites", 1), { onupgradeneeded: ({ target }) => target.result.createObjectStore(STORE) }),
  );
  return (await database).transaction(STORE, mode);
}

// Returns undefined if the draft has never had any saved.
export async function load(name) {
  try {
    return kept.get(name) ?? (await settled((await transaction("readonly")).objectStore(STORE).get(name)))?.tables;
  } catch {
    return undefined;
  }
}

// Says whether they will survive a reload. With no `tables`, the draft's are forgotten.
export async function save(name, tables) {
  kept.set(name, tables);
  try {
    const writing = await transaction("readwrite");
    if (tables) writing.objectStore(STORE).put({ version: VERSION, tables }, name);
    else writing.objectStore(STORE).delete(name);
    await settled(writing, "oncomplete");
    if (kept.get(name) === tables) kept.delete(name);
    return true;
  } catch {
    return false;
  }
}
