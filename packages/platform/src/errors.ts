import type { ZodObject } from "zod";

/** The command line or a configuration is wrong. The message names the cause and the fix. */
export class UsageError extends Error {
  override name = "UsageError";
}

/**
 * Checks the options of a library function, whose caller may have no type checker. Any option may be
 * left out. Each field but an enum needs a description, which completes the sentence "The option
 * must be …". The error never shows a value, since it may be a secret.
 */
export function checkOptions(caller: string, options: unknown, schema: ZodObject): void {
  const [issue] = schema.partial().strict().safeParse(options).error?.issues ?? [];
  if (!issue) return;

  const known = Object.keys(schema.shape).join(", ");
  if (issue.code === "unrecognized_keys")
    throw new UsageError(`${caller} has no option "${issue.keys[0]}". Its options are ${known}.`);
  if (issue.path.length === 0)
    throw new UsageError(`${caller} takes an object of options: ${known}.`);

  const name = String(issue.path[0]);
  const choices = issue.code === "invalid_value" ? issue.values : [];
  const expected =
    schema.shape[name].description ??
    `one of ${choices.map((choice) => JSON.stringify(choice)).join(", ")}`;
  throw new UsageError(`The option "${name}" of ${caller} must be ${expected}.`);
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for an error, such as `ENOENT`, however deeply it was wrapped. */
export function codeOf(error: unknown): string | undefined {
  if (typeof error !== "object" || error === null) return undefined;
  if ("code" in error && typeof error.code === "string") return error.code;
  return "cause" in error ? codeOf(error.cause) : undefined;
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "it does not exist",
  ENOTDIR: "part of its path is not a folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  ENAMETOOLONG: "its name is too long",
  ELOOP: "it is a link that leads back to itself",
  ENOSPC: "the disk is full",
  EDQUOT: "your disk quota is used up",
  EFBIG: "it would be larger than the disk or your limits allow",
  SQLITE_FULL: "the disk is full",
  EROFS: "the disk is read-only",
};

/** Why a file could not be used, as the end of a sentence: "Can't read X: it is a folder." */
export function fileProblem(error: unknown): string {
  return FILE_PROBLEMS[codeOf(error) ?? ""] ?? messageOf(error);
}
