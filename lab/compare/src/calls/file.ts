// Reads and checks the file that `--calls` names.
import { UsageError } from "@larkspur/platform/errors";
import { expandHome } from "@larkspur/platform/folders";
import { isObject } from "@larkspur/platform/json";
import { type JsonFile, readJsonFile } from "@larkspur/platform/json-file";
import { referencesIn } from "./references.ts";
import { expectSchema, MAX_REQUESTS, type Request, requestSchema } from "./requests.ts";

const SHAPES = 'Each is {"tool", "arguments"}, {"resource"} or {"prompt", "arguments"}';
const EXPECT = 'Write "expect": {"contains"?, "matches"?}';

export async function readRequests(path: string): Promise<Request[]> {
  const { value, locate, repeatedKeys } = await readJsonFile(expandHome(path), { exact: true });
  // Only the last of a repeated key is read, so an expectation would be dropped in silence.
  for (const index of Array.isArray(value) ? value.keys() : []) {
    const [repeated] = [...repeatedKeys([index]), ...repeatedKeys([index, "expect"])];
    if (repeated)
      throw new UsageError(
        `${locate([index])}: call ${index + 1} has "${repeated}" twice. Keep one.`,
      );
  }
  return parseRequests(value, path, locate);
}

/**
 * Checks a list of requests. For error messages, `source` names the list and `locate` names a place
 * in it.
 */
export function parseRequests(
  value: unknown,
  source: string,
  locate: JsonFile["locate"] = () => source,
): Request[] {
  if (!Array.isArray(value) || value.length === 0)
    throw new UsageError(`${locate([])}: expected a JSON array of one or more calls. ${SHAPES}.`);
  if (value.length > MAX_REQUESTS)
    throw new UsageError(`${source} has more than the limit of ${MAX_REQUESTS} calls. Split it.`);

  return value.map((written, index) => {
    if (isObject(written) && written.expect !== undefined) {
      const [issue] = expectSchema.safeParse(written.expect).error?.issues ?? [];
      const path = ["expect", ...(issue?.path ?? [])];
      if (issue)
        throw new UsageError(
          `${locate([index, ...path])}: call ${index + 1}, ${path.join(".")}: ${issue.message}. ${EXPECT}.`,
        );
    }
    const { data } = requestSchema.safeParse(written);
    const refuse = (problem: string): UsageError =>
      new UsageError(`${locate([index])}: call ${index + 1} ${problem}.`);
    if (!data) throw refuse(`is not valid. ${SHAPES}`);
    const ahead = referencesIn(data).find(({ call }) => call < 1 || call > index);
    if (ahead)
      throw refuse(`uses ${ahead.written}, which is no earlier call's result. The first call is 1`);
    return data;
  });
}
