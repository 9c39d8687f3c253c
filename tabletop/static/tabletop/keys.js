// Shortcuts that work on any keyboard.

/**
 * The key that was pressed, as a shortcut names it: "r", "3", "Escape". Empty with Ctrl, Alt or Meta.
 * A key that types no Latin letter, or an unshifted number key that types no digit, goes by its place.
 */
export function shortcutOf({ key = "", code = "", shiftKey, ctrlKey, altKey, metaKey }) {
  if (ctrlKey || altKey || metaKey) return "";
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  if (code.startsWith("Digit") && !shiftKey) return code.slice(-1);
  if (code.startsWith("Key") && /[^ -~]|Process/.test(key)) return code.slice(-1).toLowerCase();
  return key;
}
