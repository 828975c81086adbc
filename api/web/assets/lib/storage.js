// Values that outlast a reload where the browser allows it, and last until then where it blocks site storage.

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 */
export function stored(area, key) {
  /** @type {string | null} */
  let kept = null;
  return {
    get() {
      try {
        return kept ?? window[area].getItem(key);
      } catch {
        return null;
      }
    },
    /** @param {string | null} value */
    set(value) {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, value);
        kept = null;
      } catch {
        kept = value;
      }
    },
  };
}
