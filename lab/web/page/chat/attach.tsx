// Files that go with a message. The page sends their bytes, since the lab reads no path for it.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";

export interface Upload {
  name: string;
  /** In base64. */
  bytes: string;
}

/** In base64, this much still fits the lab's limit on a request. */
const MAX_MEGABYTES = 3;

/** Adds the chosen files to those already attached, each in place of any with its name. */
export async function withFiles(attached: Upload[], chosen: File[]): Promise<Upload[]> {
  const kept = attached.filter(({ name }) => !chosen.some((file) => file.name === name));
  const sizes = [
    ...kept.map(({ bytes }) => bytes.length * 0.75),
    ...chosen.map(({ size }) => size),
  ];
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_MEGABYTES * 1e6)
    throw new Error(
      `Can't attach ${chosen.map(({ name }) => name).join(" and ")}: on the page, a message's files may take ${MAX_MEGABYTES} MB in all.`,
    );
  return [...kept, ...(await Promise.all(chosen.map(read)))];
}

function read(file: File): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, bytes: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`Can't read ${file.name}: ${reader.error?.message}`));
    reader.readAsDataURL(file);
  });
}

export function AttachButton({ onChoose }: { onChoose: (files: File[]) => void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        Attach a file
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          onChoose(Array.from(currentTarget.files ?? []));
          // Otherwise choosing the same file again, after an edit, would be no change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
