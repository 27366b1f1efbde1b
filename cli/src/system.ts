import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";

/** The text of `--system`, which is in a file if it begins with `@`. */
export async function systemText(given: string | undefined): Promise<string | undefined> {
  if (!given?.startsWith("@")) return given?.trim() || undefined;
  const { readTextFile } = await import("@larkspur/platform/files");
  const text = (await readTextFile(userPath(given.slice(1)), 1)).replace(/\r\n?/g, "\n").trim();
  if (!text)
    throw new UsageError(
      `${given.slice(1)} is empty. Write the instructions in it, or leave out --system.`,
    );
  return text;
}
