/**
 * Whether a Node can run Larkspur. 22.19 is the first release that runs TypeScript and imports
 * WebAssembly with no flag, and our dependencies do not support the 23 line.
 * @param {string} version
 */
export function isNewEnough(version) {
  const [major = 0, minor = 0] = version.replace(/^v/, "").split(".").map(Number);
  return major >= 24 || (major === 22 && minor >= 19);
}
