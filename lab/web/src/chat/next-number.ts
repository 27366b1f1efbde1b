let last = 0;

/** A number that no conversation has used, since one that is dropped and opened again starts afresh. */
export function nextNumber(): number {
  return ++last;
}
