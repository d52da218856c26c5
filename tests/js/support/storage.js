// Stands in for `localStorage`, which Node does not have.

/** Returns a function that gives one store, as `Settings` and `StoredObject` expect. */
export function memoryStorage(entries = {}) {
  const texts = new Map(Object.entries(entries));
  const storage = {
    getItem: (key) => texts.get(key) ?? null,
    setItem: (key, text) => texts.set(key, text),
    removeItem: (key) => texts.delete(key),
    key: (index) => [...texts.keys()][index] ?? null,
    get length() {
      return texts.size;
    },
  };
  return () => storage;
}
