import { createHash } from "node:crypto";
import { join } from "node:path";
import { fileProblem } from "@larkspur/platform/errors";
import { writeOutput } from "@larkspur/platform/output";

/**
 * Saves content to a file. Returns a sentence that gives the path, or says why it could not be
 * saved.
 */
export async function saveResult(
  subject: string,
  content: string | Buffer,
  extension: string,
  folder: string,
): Promise<string> {
  const name = createHash("sha256").update(content).digest("hex").slice(0, 12);
  const file = join(folder, `${name}.${extension}`);
  try {
    writeOutput(file, content, 0o600);
    return `${subject} is in ${file}`;
  } catch (error) {
    return `${subject} could not be saved: ${fileProblem(error)}.`;
  }
}
