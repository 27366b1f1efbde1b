import { fstatSync, ftruncateSync, writeSync } from "node:fs";

/** Adds all of the data to an open file, or else throws and takes back the part that did fit. */
export function appendWhole(descriptor: number, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  let written = 0;
  try {
    while (written < bytes.length) written += writeSync(descriptor, bytes, written);
  } catch (error) {
    const file = fstatSync(descriptor);
    if (written > 0 && file.isFile()) ftruncateSync(descriptor, file.size - written);
    throw error;
  }
}
